"""The sum for one target in one turn: multiplier less Def or RES, distance, critical, Defend, round down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple

from pbpsite.rules.numbers import Exact, plus, show
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.state import DEFEND, Combatant

Reader = Callable[[Combatant, str], int]  # `Play.stat`, or `Fighter.stat` for a preview


class Sum(NamedTuple):
    value: Exact
    working: str


@dataclass(frozen=True, slots=True)
class Strike:
    """What one link of a combo does to one target, with the stats as they stood at that link."""

    name: str
    power: int  # Atk, or Int for a spell
    multiplier: Fraction
    guard: int  # Def, or RES for a spell
    hits: int = 1
    added: Exact = 0
    falloff: Fraction | None = None  # only a spell has one

    @property
    def raw(self) -> Fraction:
        return self.power * self.multiplier + self.added

    @property
    def product(self) -> str:
        return f"{self.power}×{show(self.multiplier)}{plus(self.added)}"


def total(
    strikes: Sequence[Strike], target: Combatant, settings: Settings, *, critical: bool, bonus: int
) -> Sum:
    if settings.defense_applies == "per_combo":
        blows = [strike for strike in strikes if strike.falloff is None]
        parts = [_as_one(blows)] if blows else []
        parts += [_alone(strike) for strike in strikes if strike.falloff is not None]
    else:
        parts = [_alone(strike) for strike in strikes]
    value = max(Fraction(0), Fraction(sum(part.value for part in parts) + bonus))
    steps = [_told(part, len(list(run))) for part, run in groupby(parts)]
    if len(parts) > 1 or bonus:
        steps.append(f"in all {show(value)}{f' with {bonus:+} damage' if bonus else ''}")
    if critical:
        value *= 2
        steps.append(f"critical ×2 = {show(value)}")
    if target.effect(DEFEND):
        value /= 2
        steps.append(f"defended ÷2 = {show(value)}")
    if value.denominator != 1:
        steps.append(f"rounded down to {floor(value)}")
    return Sum(floor(value), "; ".join(steps))


def _told(part: Sum, times: int) -> str:
    return f"{part.working}, {times} times = {show(part.value * times)}" if times > 1 else part.working


def _alone(strike: Strike) -> Sum:
    each = max(Fraction(0), strike.raw - strike.guard)
    guard = "Def" if strike.falloff is None else "RES"
    working = f"{strike.name} {strike.product}{plus(-strike.guard, guard)} = {show(each)}"
    value = each * strike.hits
    if strike.hits > 1:
        working += f", {strike.hits} hits = {show(value)}"
    if strike.falloff is not None and strike.falloff != 1:
        value *= strike.falloff
        working += f", ×{show(strike.falloff)} for distance = {show(value)}"
    return Sum(value, working)


def _as_one(blows: Sequence[Strike]) -> Sum:
    guard = blows[-1].guard
    value = max(Fraction(0), sum(blow.raw * blow.hits for blow in blows) - Fraction(guard))
    terms = (f"{blow.name} {blow.product}{f', {blow.hits} hits' if blow.hits > 1 else ''}" for blow in blows)
    return Sum(value, f"{' + '.join(terms)}{plus(-guard, 'Def')} = {show(value)}")
