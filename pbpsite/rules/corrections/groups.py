"""Doing one thing to several fighters, as a rockfall or a war cry does."""

from collections.abc import Iterator
from typing import Any

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.corrections import effects
from pbpsite.rules.inputs.fields import Choice, Number, Several, Text, options
from pbpsite.rules.numbers import Exact
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem

GROUP = "One or more fighters"


def powers(system: AnySystem, state: AnyState) -> Iterator[Offer]:
    names = [
        fighter.name
        for fighter in state.standing()
        if system.can_be_hurt(fighter) and system.display.numbers_matter(state, fighter)
    ]
    if state.winner is not None or not names:
        return
    who = {"fighters": Several("Fighters", options(names), least=1)}
    amount = {"amount": Number("Amount", 1, 99_999, fractional=system.fractional)}
    blow = who | amount | {"cause": Text("From", default="a hazard", help="Such as “the rockfall”.")}
    hint = "Each loses this much, with no roll and no defence."
    yield Offer("damage", "Deal damage", _damage, blow, group=GROUP, hint=hint)
    held = {key: system.display.pools[key] for name in names for key in state[name].pools}
    pool = Choice("Pool", held, default=system.pool_to_heal() if system.pool_to_heal() in held else None)
    cure = (
        who | amount | {"pool": pool, "cause": Text("From", default="a rest", help="Such as “the spring”.")}
    )
    yield Offer("heal", "Heal", _heal, cure, group=GROUP, hint="Each regains this much.")
    effect = who | effects.fields(system, state)
    yield Offer("affect", "Add an effect to each", _affect, effect, group=GROUP)


def _damage(play: Play[Any], fighters: list[str], amount: Exact, cause: str) -> None:
    for fighter in map(play.state.__getitem__, fighters):
        if fighter.standing:  # a summon goes with its owner
            play.system.hurt(play, fighter, amount, cause)


def _heal(play: Play[Any], fighters: list[str], amount: Exact, pool: str, cause: str) -> None:
    if without := [name for name in fighters if pool not in play.state[name].pools]:
        raise Invalid.because(f"{without[0]} has no {play.system.display.pools[pool]}.", "pool")
    for name in fighters:
        play.system.heal(play, play.state[name], amount, cause, pool=pool)


def _affect(play: Play[Any], fighters: list[str], **effect: Any) -> None:
    for name in fighters:
        effects.add(play, fighter=name, **effect)
