"""The sum for one target in one turn: multiplier less Def or RES, distance, critical, Defend, round down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import floor

from pbpsite.rules.numbers import Exact, plus, show
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.state import DEFEND, Combatant
from pbpsite.rules.working import NO_WORKING, Working, noted, steps

Reader = Callable[[Combatant, str], int]  # `Play.stat`, or `Fighter.stat` for a preview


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
) -> Working:
    if settings.defense_applies == "per_combo":
        blows = [strike for strike in strikes if strike.falloff is None]
        parts = [_as_one(blows)] if blows else []
        parts += [_alone(strike) for strike in strikes if strike.falloff is not None]
    else:
        parts = [_alone(strike) for strike in strikes]
    value = max(0, sum(part.value for part in parts) + bonus)
    damage = steps(NO_WORKING, *(_repeated(part, len(list(run))) for part, run in groupby(parts)))
    damage = damage.of(target).then("", value)
    if len(parts) > 1 or bonus:
        damage = damage.step(f"in all {show(value)}{f' with {bonus:+} damage' if bonus else ''}")
    if critical:
        damage = damage.step("critical ×2").equals(damage.value * 2)
    if target.effect(DEFEND):
        damage = damage.step("defended ÷2").equals(Fraction(damage.value, 2))
    whole = floor(damage.value)
    return damage if whole == damage.value else damage.step(f"rounded down to {whole}", whole)


def _repeated(part: Working, times: int) -> Working:
    return part.times(times, f"{times} times")


@lru_cache(maxsize=1024)  # a combo repeats its moves, and a battle its combos
def _alone(strike: Strike) -> Working:
    damage = Working(strike.raw, f"{strike.name} {strike.product}")
    damage = damage.plus(-strike.guard, "Def" if strike.falloff is None else "RES")
    damage = damage.equals(max(0, damage.value)).times(strike.hits, f"{strike.hits} hits")
    if strike.falloff is None:
        return damage
    return damage.times(strike.falloff, f"×{show(strike.falloff)} for distance")


def _as_one(blows: Sequence[Strike]) -> Working:
    guard = blows[-1].guard
    value = max(Fraction(0), sum(blow.raw * blow.hits for blow in blows) - Fraction(guard))
    terms = (f"{blow.name} {blow.product}{f', {blow.hits} hits' if blow.hits > 1 else ''}" for blow in blows)
    return noted(" + ".join(terms)).plus(-guard, "Def").equals(value)
