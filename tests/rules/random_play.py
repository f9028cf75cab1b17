"""Seeded random battles: a system's demo line-ups with its example catalog, and a meddling GM."""

import os
from random import Random

from msgspec import structs

from pbpsite.rules import engine, systems
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Flag
from pbpsite.rules.practice import autoplay
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets import library
from tests.rules import brawl

PYTHON_KEYS = [*systems.MODULES, "brawl"]
KEYS = [*PYTHON_KEYS, *library.starter_keys()]
BATTLES = int(os.environ.get("PBP_CONTRACT_BATTLES", "8"))
MOST_STEPS = 60


def system_for(key):
    if key in library.starter_keys():
        return library.starter(key)
    return brawl.SYSTEM if key == "brawl" else systems.system(key)


def steps(system, seed):
    """Yields (state before, outcome). The first state is None. Odd seeds have the GM."""
    chance = Random(seed)

    def dice(sides):
        return chance.randint(1, sides)

    battle = chance.choice(system.demo().battles)
    entrants = [_equipped(system, each, chance) for each in battle.entrants]
    outcome = engine.start(system, _some_settings(system, chance) | battle.settings, entrants, dice)
    yield None, outcome
    for _ in range(MOST_STEPS):
        before = outcome.state
        if before.over:
            return
        if seed % 2 and chance.random() < 0.03:
            try:
                outcome = engine.admit(system, before, chance.choice(entrants), dice)
            except Refusal:
                continue
        else:
            command = seed % 2 and chance.random() < 0.25 and _meddle(system, before, chance)
            outcome = engine.play(
                system, before, command or autoplay.next_command(system, before, chance), dice
            )
        yield before, outcome


def _meddle(system, state, chance):
    powers = [each for each in engine.offers(system, state, None) if each.key not in ("pause", "end")]
    return next(autoplay.commands_for(system, state, None, chance.choice(powers), chance), None)


def _some_settings(system, chance):
    fields = {key: field for key, field in fields_of(system.Settings).items() if not field.per_battle}
    return {
        key: chance.choice(list(field.options) if isinstance(field, Choice) else [True, False])
        for key, field in fields.items()
        if isinstance(field, Choice | Flag)
    }


def _equipped(system, entrant, chance):
    examples = [read_ability(system, entry) for entry in system.catalog.examples()]
    return structs.replace(entrant, abilities=chance.sample(examples, min(3, len(examples))))
