import pytest

from battles.services.seats import Pick
from characters.models import CatalogEntry, Character
from tests.battles.room import begin
from tests.characters.cast import ability, make_character, rebuild

BOMB = {"name": "Bomb", "consumed": True, "damage": [{"amount": "4"}]}


@pytest.fixture
def duel(player, rival, gm, community):
    ash = make_character(player, gm=gm, abilities=[ability(community, 2, **BOMB)])
    return begin(player, Pick(ash, "A"), Pick(make_character(rival), "B"), settings={"order": "agreed"})


def test_an_entry_edited_mid_battle_leaves_that_battle_unchanged(duel, player, gm_client):
    rebuild(gm_client, CatalogEntry.objects.get(), damage=[{"amount": "15"}])
    assert CatalogEntry.objects.get().ability.damage[0].amount == "15"
    duel.play(player, "Ash", "use:Bomb", targets=["Birch"])
    assert duel.state["Birch"].hp == 16


def test_what_a_battle_consumes_leaves_the_sheet_when_it_ends(duel, player, rival):
    def bombs():
        return list(Character.objects.get(name="Ash").approved.kit.values())

    duel.play(player, "Ash", "use:Bomb", targets=["Birch"])
    assert bombs() == [2]
    duel.play(rival, "Birch", "forfeit")
    assert bombs() == [1]
