"""The buttons and the address of a character's page."""

import pytest

from tests.characters.cast import address, decide, make_character, rewrite, text


def discard(client, character, number):
    return text(client.post(address(character, "discard"), {"based_on": number}, follow=True))


def test_discarding_an_edit_that_was_just_approved_says_so(player, player_client, gm_client):
    ash = make_character(player)
    rewrite(player_client, ash, strength=2)
    decide(gm_client, ash.edit)
    page = discard(player_client, ash, ash.edit.number)
    assert "has been approved, and is in use" in page
    assert "The edit is discarded" not in page


def test_an_edit_is_discarded_once(player, player_client):
    ash = make_character(player)
    rewrite(player_client, ash, strength=2)
    assert "The edit is discarded" in discard(player_client, ash, ash.edit.number)
    assert "already gone" in discard(player_client, ash, ash.edit.number)


def test_a_player_is_told_once_when_a_gm_retires_their_character(player, gm, player_client, gm_client):
    ash = make_character(player)
    player.user.notices.all().delete()
    gm_client.post(address(ash, "retire"))
    gm_client.post(address(ash, "retire"))
    player_client.post(address(ash, "restore"))
    assert [notice.text for notice in player.user.notices.all()] == [f"{gm} retired Ash."]


@pytest.mark.parametrize("stray", [".", ")", "]", "/", ")."])
def test_a_sheets_link_survives_stray_punctuation(stray, player, client):
    assert "Ash" in text(client.get(make_character(player).get_absolute_url() + stray))
