"""All that players are shown stays the same when a hidden fighter's numbers are different."""

import pytest

from pbpsite.dice.sources import FixedDice, WrongDice
from pbpsite.rules import engine, systems
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.commands import Command
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from tests.rules import brawl
from tests.rules.random_play import steps
from tests.rules.table import Table, entrant


def hide_the_last_side(state):
    state = stored.copy(state)
    for fighter in state.fighters:
        fighter.hidden = fighter.side == state.fighters[-1].side and not fighter.owner
    return state


def with_other_numbers(state):
    """An empty pool stays empty, since anyone can see what follows from that."""
    state = stored.copy(state)
    for fighter in map(state.__getitem__, scene.hidden_from(state, gm=False)):
        fighter.base = {key: value + 3 for key, value in fighter.base.items()}
        for pool in fighter.pools.values():
            pool.now, pool.most = pool.now and pool.now + 7, pool.most + 11
    return state


def preview(system, state, name, offer):
    try:
        command = Command(name, offer.key, offer.first_arguments | dict(offer.fixed))
        fighter, _, arguments = engine.understand(system, state, command)
        return conceal(offer.preview(state, fighter, **arguments), scene.hidden_from(state, gm=False))
    except Refusal as refusal:
        return str(refusal)


def shown(system, state):
    yield scene.see(system, state)
    for name in sorted(set(state.waiting) - scene.hidden_from(state, gm=False)):
        for offer in engine.offers(system, state, state[name]):
            yield offer.label, offer.cost, offer.hint, offer.why_not, repr(offer.fields), offer.suggested
            yield offer.preview and preview(system, state, name, offer)


@pytest.mark.parametrize("key", systems.MODULES)
@pytest.mark.parametrize("seed", range(3))
def test_no_card_hint_option_or_preview_depends_on_hidden_numbers(key, seed):
    system = systems.system(key)
    for _, outcome in steps(system, seed):
        state = hide_the_last_side(outcome.state)
        assert list(shown(system, state)) == list(shown(system, with_other_numbers(state)))


def open_to_players(system, state):
    hidden = scene.hidden_from(state, gm=False)
    powers = (offer for offer in engine.offers(system, state, None) if hidden.isdisjoint(offer.about))
    return [(offer.label, offer.hint, repr(offer.fields), offer.suggested) for offer in powers]


@pytest.mark.parametrize("key", systems.MODULES)
@pytest.mark.parametrize("seed", range(3))
def test_nor_does_a_power_that_players_may_ask_for(key, seed):
    system = systems.system(key)
    for _, outcome in steps(system, seed):
        state = hide_the_last_side(outcome.state)
        assert open_to_players(system, state) == open_to_players(system, with_other_numbers(state))


def told_to_players(system, state, outcome):
    """The lines of the same command with the same dice, or None if it goes another way."""
    try:
        again = engine.play(system, state, outcome.command, FixedDice([face for _, face in outcome.dice]))
    except (Refusal, WrongDice):
        return None
    return conceal(again.lines, scene.hidden_from(state, gm=False) | scene.hidden_from(again.state, gm=False))


@pytest.mark.parametrize("key", systems.MODULES)
def test_where_onlookers_see_the_same_happen_the_working_is_the_same_too(key):
    system, compared = systems.system(key), 0
    for before, outcome in (step for seed in (0, 2, 4) for step in steps(system, seed) if step[0]):
        state = hide_the_last_side(before)
        one, other = (told_to_players(system, each, outcome) for each in (state, with_other_numbers(state)))
        if one and other and [line.text for line in one] == [line.text for line in other]:
            assert one == other
            compared += 1
    assert compared


@pytest.mark.parametrize("key", systems.MODULES)
def test_every_line_with_working_says_whose_numbers_it_uses(key):
    played = (outcome for seed in range(4) for _, outcome in steps(systems.system(key), seed))
    lines = [line for outcome in played for line in outcome.lines if line.working]
    assert lines
    assert all(line.about is not None for line in lines)


@pytest.mark.parametrize(("secret", "known"), [("Mir", "Mira"), ("Shadow", "Shadow Pup")])
def test_hiding_goes_by_fighter_and_not_by_part_of_a_name(secret, known):
    npc = entrant(brawl.SYSTEM, secret, "B", npc=True, hidden=True, brawn=3)
    table = Table(brawl.SYSTEM, entrant(brawl.SYSTEM, known, "A", brawn=2), npc)
    attack = conceal(table.do(known, "punch", 3, targets=[secret]).lines, [secret])
    assert [line.working for line in attack] == ["3 + 2 Brawn = 5", ""]
    answer = conceal(table.do(secret, "punch", 1, targets=[known]).lines, [secret])
    assert [line.working for line in answer] == ["", "HP 12 → 8"]


def test_a_line_that_does_not_say_whose_numbers_it_uses_may_use_anyones():
    line = stored.loads('{"text": "It hits.", "working": "3 + 9 Brawn = 12"}', LogLine)
    assert conceal([line], []) == [line]
    assert conceal([line], ["Shadow"]) == [LogLine("It hits.")]
