import pytest

from characters.models import Character, Version
from tests.characters.cast import address, make_character, rewrite, text, write


def delete(client, character, based_on=None):
    return client.post(
        address(character, "delete"), {"based_on": based_on or character.revision}, follow=True
    )


@pytest.mark.parametrize("button", ["draft", "submit"])
def test_a_sheet_that_was_never_approved_goes_with_its_versions_and_notices(button, player_client, gm):
    write(player_client, button)
    wren = Character.objects.get()
    assert address(wren, "delete") in player_client.get(wren.get_absolute_url()).text
    assert "Wren is deleted." in text(delete(player_client, wren))
    assert (Character.objects.count(), Version.objects.count(), gm.user.notices.count()) == (0, 0, 0)


def test_an_approved_sheet_stays(player, player_client):
    assert "Retire them instead." in text(delete(player_client, make_character(player)))
    assert Character.objects.exists()


def test_a_tab_that_missed_an_edit_deletes_nothing(player_client):
    write(player_client, "draft")
    wren = Character.objects.get()
    rewrite(player_client, wren, "draft", strength=1)
    assert "has changed since you opened" in text(delete(player_client, wren, based_on=1))
    assert Character.objects.exists()
