"""A newcomer is shown what they can use, and told what they are waiting for."""

import re

import pytest

from battles.services.seats import Pick
from characters.models import Character
from tests.battles.room import begin, stage
from tests.characters.cast import make_character, text, use_system, write

PLAIN = {"level": 1, "might": 10, "agility": 10, "grit": 10, "wits": 10}


@pytest.mark.parametrize("path", ["/c/arena/", "/c/arena/battles/new/"])
def test_whoever_has_sent_in_a_sheet_is_not_told_to_make_one(player_client, path):
    assert "/c/arena/characters/new/" in player_client.get(path).text
    write(player_client, name="Wren")
    page = player_client.get(path).text
    assert Character.objects.get().get_absolute_url() in page
    assert "/c/arena/characters/new/" not in page


@pytest.mark.parametrize(("path", "link"), [("battles/", "encounters/"), ("roll/", "roll/requests/")])
def test_only_gms_are_led_to_what_the_community_has_not_used(player_client, gm_client, path, link):
    pages = (client.get(f"/c/arena/{path}").text for client in (player_client, gm_client))
    assert [f"/c/arena/{link}" in page for page in pages] == [False, True]


@pytest.mark.parametrize(("system", "reacts"), [("ezarion", True), ("skirmish", False)])
def test_standing_orders_are_offered_only_where_the_rules_ask_for_answers(
    community, gm, player, player_client, system, reacts
):
    room = stage(use_system(community, system).demo().battles[0], gm, [player])
    for path in (room.url, player.characters.first().get_absolute_url()):
        assert ("/orders/" in player_client.get(path).text) == reacts


def test_a_sheet_shows_a_weapons_dice_though_they_are_the_usual_ones(community, player, player_client):
    use_system(community, "skirmish")
    wren = make_character(player, "Wren", PLAIN | {"weapons": [{"name": "Axe", "dice": "1d6"}]})
    assert "Dice: 1d6" in text(player_client.get(wren.get_absolute_url()))


def test_a_fighter_with_two_weapons_has_the_first_in_hand(community, player):
    use_system(community, "skirmish")
    sheet = PLAIN | {"weapons": [{"name": "Axe"}, {"name": "Bow"}]}
    room = begin(player, *(Pick(make_character(player, side, sheet), side) for side in "AB"))
    assert re.search(r'value="Axe"[^>]* checked', room.get(player).text)
