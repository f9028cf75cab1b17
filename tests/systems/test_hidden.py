"""All that players are shown stays the same when a hidden fighter's numbers are different."""

import pytest

from pbpsite.rules import engine, systems
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.log import conceal
from pbpsite.rules.commands import Command
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from tests.rules.random_play import steps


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
