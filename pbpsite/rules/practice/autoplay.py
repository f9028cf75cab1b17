"""Random legal commands, for the demo, the benchmark and the contract that every system must keep."""

from collections.abc import Iterator
from random import Random
from typing import Any

from pbpsite.rules import engine
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Number, Rows, Several
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem

TRIES = 12
WORDS = ("Ember", "Thorn", "Wisp", "Gale", "Moss")


def next_command(system: AnySystem, state: AnyState, chance: Random, *, keen: int = 6) -> Command:
    """Something that the battle is waiting for. Attacks are `keen` times as likely, so that it ends."""
    fighter = None if state.needs_gm else state[chance.choice(state.waiting)]
    offered = system.powers(state) if fighter is None else engine.offers(system, state, fighter)
    legal = [offer for offer in offered if not offer.why_not and offer.key != engine.FORFEIT]
    legal.sort(key=lambda offer: chance.expovariate(keen if offer.attack else 1))
    for offer in legal:
        for command in commands_for(system, state, fighter and fighter.name, offer, chance):
            return command
    raise engine.RuleFaultError(f"Nothing can be played for {fighter.name if fighter else 'the GM'}.")


def commands_for(
    system: AnySystem, state: AnyState, by: str | None, offer: Offer, chance: Random
) -> Iterator[Command]:
    """Legal ways to play an offer. Later tries fill in less, because less is likelier to be allowed."""
    for attempt in range(TRIES):
        arguments = _values(offer.fields, chance, plenty=max(0, 1 - 2 * attempt / TRIES))
        if attempt % 2:
            arguments |= offer.suggested
        command = Command(by, offer.key, arguments | dict(offer.fixed))
        try:
            engine.play(system, state, command, lambda sides: chance.randint(1, sides))
        except Refusal:
            continue
        yield command


def _values(fields: Fields, chance: Random, plenty: float) -> dict[str, Any]:
    return {key: _value(field, chance, plenty) for key, field in fields.items()}


def _value(field: Field, chance: Random, plenty: float) -> Any:
    if (field.optional or field.default is not None) and chance.random() >= plenty / 2:
        return None
    match field:
        case Several():
            most = max(field.least, round(plenty * min(field.most or 4, len(field.options))))
            return chance.sample(
                list(field.options), min(len(field.options), chance.randint(field.least, most))
            )
        case Choice():
            return chance.choice(list(field.options) or [None])
        case Number():
            least = min(max(field.least, -3), field.most)
            return chance.randint(least, min(field.most, least + 100))
        case Flag():
            return chance.random() < plenty / 2
        case Group():
            return _values(field.fields, chance, plenty)
        case Rows():
            return [_value(field.item, chance, plenty) for _ in range(chance.randint(0, round(3 * plenty)))]
    return chance.choice(WORDS)
