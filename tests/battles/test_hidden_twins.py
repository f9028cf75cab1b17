"""In every system, two battles that differ only in a hidden fighter's numbers look the same to players."""

from itertools import islice
from random import Random

import pytest

from pbpsite.api.offers import offer_json
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.log import conceal
from pbpsite.rules.practice import autoplay
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from tests.rules.random_play import KEYS, steps, system_for


def hiding(state, name, shift):
    twin = stored.copy(state)
    fighter = twin[name]
    fighter.hidden = True
    fighter.base = {key: value + shift for key, value in fighter.base.items()}
    for pool in fighter.pools.values():
        pool.now, pool.most = pool.now and pool.now + shift, pool.most + shift
    return twin


def preview(system, state, command, hidden):
    try:
        fighter, offer, arguments = engine.understand(system, state, command)
        return conceal(offer.preview(state, fighter, **arguments), hidden)
    except Refusal as refusal:
        return str(refusal)


def seen(system, state, commands):
    hidden = scene.hidden_from(state, gm=False)
    open_handed = [None, *(each for each in state.fighters if each.name not in hidden)]
    offers = [offer for each in open_handed for offer in engine.offers(system, state, each)]
    return [
        scene.see(system, state),
        *(offer_json(offer) for offer in offers if offer.fixed.get("fighter") not in hidden),
        *(preview(system, state, command, hidden) for command in commands),
    ]


@pytest.mark.parametrize("key", KEYS)
def test_the_scene_forms_refusals_and_previews_are_the_same(key):
    system, chance, compared = system_for(key), Random(0), 0
    for seed in range(3):
        for _, outcome in islice(steps(system, seed), 1, 30, 2):
            state = outcome.state
            others = [
                each.name for each in state.fighters if not each.owner and each.name not in state.waiting
            ]
            if not (state.waiting and others):
                continue
            actor = state[state.waiting[0]]
            name = chance.choice(others)
            commands = [
                command
                for offer in engine.offers(system, state, actor)
                if offer.preview and not offer.why_not and actor.owner != name
                for command in islice(autoplay.commands_for(system, state, actor.name, offer, chance), 1)
            ]
            first, second = (seen(system, hiding(state, name, shift), commands) for shift in (0, 7))
            assert [(one, other) for one, other in zip(first, second, strict=True) if one != other] == []
            compared += 1
    assert compared > 5
