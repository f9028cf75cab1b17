"""A GM gives a fighter a catalog entry in the middle of a battle."""

import pytest

from battles.services.seats import Pick
from characters.models import CatalogEntry
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import POTION, ability, make_character, make_entry


@pytest.fixture
def potion(gm):
    return make_entry(gm, **POTION)


def give(room, who, fighter, entry, quantity=1):
    return room.post(who, f"/tools/give/?to={fighter}", entry=entry.pk, quantity=quantity, why="Loot")


def test_a_given_potion_heals_and_never_reaches_the_sheet(exchange, gm, rival, mira, potion):
    give(exchange, gm, "Mira", potion)
    exchange.play(rival, "Mira", "use:Potion")
    assert exchange.state["Mira"].hp == 15 + 5
    exchange.power(gm, "end", winner="B")
    mira.refresh_from_db()
    assert mira.current.kit == {}


def test_consumables_add_up(duel, gm, potion):
    give(duel, gm, "Vex", potion, 2)
    give(duel, gm, "Vex", potion, 3)
    assert [each.quantity for each in duel.state["Vex"].abilities] == [5]


def test_a_passive_applies_once_and_undo_takes_it_back(duel, gm):
    ring, before = make_entry(gm, name="Ring", passives=[{"stat": "strength", "by": 3}]), duel.state
    give(duel, gm, "Vex", ring)
    assert "Vex already has Ring." in give(duel, gm, "Vex", ring).text
    assert duel.state["Vex"].stat("strength") == 2 + 3
    duel.undo(gm, 0)
    assert duel.state == before


def test_a_player_needs_consent(duel, player, rival, potion):
    give(duel, player, "Vex", potion)
    assert not duel.state["Vex"].abilities
    duel.post(rival, f"/requests/{duel.battle.proposals.get().pk}/agree/")
    assert [each.name for each in duel.state["Vex"].abilities] == ["Potion"]


def test_a_player_cannot_ask_for_a_secret_entry(duel, player, potion):
    CatalogEntry.objects.update(secret=True)
    give(duel, player, "Vex", potion)
    assert not duel.battle.proposals.exists()


def test_players_do_not_learn_what_a_hidden_npc_was_given(hunt, gm, player, potion):
    give(hunt, gm, "Ogre", potion)
    assert "Potion" in hunt.get(gm).text
    assert "Potion" not in hunt.get(player).text
    assert b"Potion" not in b"".join(hunt.get(player, ".json").streaming_content)
    assert not player.user.notices.filter(text__contains="Potion").exists()


@pytest.mark.parametrize(("steps", "kept"), [("give drink", 2), ("give drink drink", 1), ("drink give", 1)])
def test_a_given_potion_is_used_before_the_players_own(community, gm, player, rival, mira, steps, kept):
    tam = make_character(player, "Tam", abilities=[ability(community, 2, **POTION)])
    room = begin(player, Pick(tam, "A"), Pick(mira, "B"), settings=IN_JOINING_ORDER)
    for step in steps.split():
        if step == "give":
            give(room, gm, "Tam", CatalogEntry.objects.get())
        else:
            room.play(player, "Tam", "use:Potion")
            room.play(rival, "Mira", "pass")
    room.power(gm, "end", winner="A")
    tam.refresh_from_db()
    assert list(tam.current.kit.values()) == [kept]
