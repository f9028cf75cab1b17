"""Adding and ending effects by hand."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Effect, Fighter
from pbpsite.rules.inputs.fields import Choice, Field, Flag, Number, Text, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem

EDGES = {"end": "At the end of the turn", "start": "At the start of the turn"}


def powers(system: AnySystem, state: AnyState, fighter: Fighter) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    one_off = {"stat": Choice("Stat", system.catalog.stats), "by": Number("Change", -999, 999)}
    hint = "Applies the next time that the stat is used."
    yield Offer("one_off", "Add a one-off modifier", _one_off, one_off, fixed=fixed, hint=hint)
    yield Offer("add_effect", "Add an effect", add, fields(system, state), fixed=fixed)
    if fighter.effects:
        which = {"effect": Choice("Effect", options([effect.name for effect in fighter.effects]))}
        yield Offer("end_effect", "End an effect", _end, which, fixed=fixed)


def fields(system: AnySystem, state: AnyState) -> dict[str, Field]:
    return {
        "name": Text("Name"),
        "turns": Number("Turns", 1, 99, optional=True, help="Leave blank to last until it is ended."),
        "stat": Choice("Stat", system.catalog.stats, optional=True),
        "by": Number("Change", -999, 999, default=0),
        "damage": Number("Damage a turn", default=0, fractional=system.fractional),
        "healing": Number("Healing a turn", default=0, fractional=system.fractional),
        "loses": Choice("Loses", system.catalog.losses, optional=True, blank_label="nothing"),
        "harmful": Flag("Harmful", help="A cure removes it. Any loss makes it harmful anyway."),
        "clock": Choice(
            "Counted by the turns of",
            options(state.order),
            optional=True,
            advanced=True,
            help="By default, the bearer.",
        ),
        "edge": Choice("Counts down", EDGES, default="end", advanced=True),
    }


def _one_off(play: Play[Any], fighter: str, stat: str, by: int) -> None:
    effect = Effect(name="GM's modifier", stats={stat: by}, once=True, harmful=by < 0)
    effects.add(play, play.state[fighter], effect, stack=True)


def add(
    play: Play[Any],
    *,
    fighter: str,
    name: str,
    turns: int | None,
    stat: str | None,
    by: int,
    damage: int | Fraction,
    healing: int | Fraction,
    loses: str | None,
    harmful: bool,
    clock: str | None,
    edge: Literal["start", "end"],
) -> None:
    if loses and turns is None:
        raise Invalid.because("An effect that takes actions away needs a number of turns.", "turns")
    if by and not stat:
        raise Invalid.because("Choose the stat to change.", "stat")
    effect = Effect(
        name=name,
        stats={stat: by} if stat and by else {},
        damage=Fraction(damage),
        healing=Fraction(healing),
        loses=loses or "",
        harmful=bool(harmful or by < 0 or damage or loses),
        turns=turns,
        clock=clock or "",
        edge=edge,
        fresh=bool(loses),  # a turn that has begun is not taken away; the next one is
    )
    effects.add(play, play.state[fighter], effect)


def _end(play: Play[Any], fighter: str, effect: str) -> None:
    effects.end(play, play.state[fighter], lambda each: each.name == effect)
