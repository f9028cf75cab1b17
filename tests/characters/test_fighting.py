import pytest
from django.utils import timezone

from characters.models import CatalogEntry, Character
from characters.services import fighting
from characters.services.catalog import editing
from pbpsite.rules.problems import Refusal
from tests.characters.cast import (
    POTION,
    ability,
    address,
    decide,
    fighter_of,
    make_character,
    make_npc,
    rewrite,
)


@pytest.fixture
def ash(player, gm, community):
    return make_character(
        player, sheet={"death_tickets": 1}, gm=gm, abilities=[ability(community, 3, **POTION)]
    )


def end(character, fighter, battle="one", result="won"):
    fighting.finish(character, battle, "Duel", result, fighter, [], timezone.now())


def drinking(character, potions, battle="one"):
    fighter = fighter_of(character, battle)
    fighter.used["Potion"] = potions
    return fighter


def escaping(character, battle="one"):
    fighter = fighter_of(character, battle)
    fighter.fate, fighter.wound, fighter.tickets = "escaped", "A limp", 0
    return fighter


def potions():
    return sum(Character.objects.players().get().approved.kit.values())


def brought(character, battle):
    return fighting.enter(character, battle).abilities[0].quantity


def test_a_potion_is_in_one_battle_at_a_time(ash):
    assert (brought(ash, "one"), brought(ash, "two")) == (3, 0)
    fighting.leave(ash, "one")
    assert brought(ash, "three") == 3


def test_a_battle_takes_no_more_than_it_can_use(player, community):
    ash = make_character(player, abilities=[ability(community, 3, **POTION, uses=2)])
    assert (brought(ash, "one"), brought(ash, "two")) == (2, 1)


def test_what_was_drunk_is_gone_once(ash):
    fighter = drinking(ash, 2)
    end(ash, fighter)
    end(ash, fighter)
    assert (potions(), brought(ash, "two")) == (1, 1)
    assert ash.participations.tally() == {"won": 1, "lost": 0, "draw": 0, "forfeited": 0}


def test_a_potion_renamed_mid_battle_is_still_consumed(ash, gm, community):
    fighter, entry = drinking(ash, 1), CatalogEntry.objects.get()
    renamed = ability(community, **POTION | {"name": "Tonic"})
    editing.change(entry, gm, renamed, timezone.now(), based_on=entry.revision, secret=False)
    end(ash, fighter)
    assert potions() == 2


def test_reopening_reverses_the_ending(ash):
    before, fighter = ash.approved.content, escaping(ash)
    fighter.used["Potion"] = 3
    end(ash, fighter)
    assert (ash.approved.sheet["wounds"], ash.approved.sheet["death_tickets"], potions()) == (
        ["A limp"],
        0,
        0,
    )
    for _ in range(2):
        fighting.reopen(ash, "one", fighter, timezone.now())
    assert (ash.approved.content, ash.participations.finished().count(), brought(ash, "two")) == (
        before,
        0,
        0,
    )


def test_reopening_is_refused_while_the_leftovers_are_in_another_battle(ash):
    fighter = drinking(ash, 1)
    end(ash, fighter)
    fighting.enter(ash, "two")
    with pytest.raises(Refusal, match="give them 2 more"):
        fighting.reopen(ash, "one", fighter, timezone.now())
    fighting.leave(ash, "two")
    fighting.reopen(ash, "one", fighter, timezone.now())
    assert potions() == 3


def test_a_battles_marks_survive_a_waiting_edit(ash, player_client, gm_client):
    fighter = escaping(ash)
    fighter.used["Potion"] = 1
    rewrite(player_client, ash, strength=2)
    end(ash, fighter)
    decide(gm_client, ash.edit)
    sheet = Character.objects.get().approved.sheet
    assert (sheet["strength"], sheet["wounds"], potions()) == (2, ["A limp"], 2)


def test_a_ticket_that_two_battles_have_spent_blocks_neither_ending(ash):
    first, second = escaping(ash), escaping(ash, "two")
    end(ash, first)
    end(ash, second, "two")
    assert (ash.current.sheet["death_tickets"], ash.participations.finished().count()) == (0, 2)


def test_an_npc_enters_many_times_and_loses_nothing(gm, community):
    wolf = make_npc(gm, abilities=[ability(community, 2, **POTION)])
    end(wolf, drinking(wolf, 2))
    assert (brought(wolf, "one"), brought(wolf, "one"), wolf.participations.count()) == (2, 2, 0)


def test_a_character_enters_a_battle_once(ash):
    fighting.enter(ash, "one")
    with pytest.raises(Refusal, match="already in this battle"):
        fighting.enter(ash, "one")


def test_a_retired_character_fights_again_once_brought_back(ash, player_client):
    player_client.post(address(ash, "retire"))
    with pytest.raises(Refusal, match="retired"):
        fighting.enter(ash, "one")
    player_client.post(address(ash, "restore"))
    assert fighting.enter(ash, "one").name == "Ash"
