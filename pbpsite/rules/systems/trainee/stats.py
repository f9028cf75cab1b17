"""The stats, the thresholds that the rules turn on, and their arithmetic."""

from fractions import Fraction
from typing import NamedTuple

from pbpsite.dice.numbers import half_up
from pbpsite.rules.numbers import Exact, plus, show

DIE = 20
SUCCESS = 11
CRITICAL, FUMBLE = 20, 1
PIERCE = 18
LOW = 5  # for both HP and Stamina
RUSH = 10  # Stamina after an adrenaline rush

STATS = {"strength": "Strength", "defense": "Defense", "magic": "Magic"}
SHOWN = {**STATS, "power": "Power"}
MODIFIABLE = {
    **STATS,
    "to_hit": "To hit",
    "damage": "Damage dealt",
    "adrenaline": "Adrenaline roll",
    "power": "Ship's Power",
    "cannon": "Cannon roll",
    "repair": "HP repaired",
}


def share(number: Exact, parts: int) -> int:
    return half_up(Fraction(number, parts))


def modifier(stat: int) -> int:
    return share(stat, 4)


class Tally(NamedTuple):
    """A whole number, and the steps that led to it."""

    value: int = 0
    working: str = ""

    def adding(self, amount: int) -> "Tally":
        total = max(0, self.value + amount)
        step = f"{self.value}{plus(amount, 'extra')} = {total}" if self.working else f"{total} in all"
        return self._then(total, step) if amount else self

    def times(self, factor: Fraction) -> "Tally":
        total = half_up(self.value * factor)
        return self._then(total, f"{self.value} x {show(factor)} = {total}") if factor != 1 else self

    def doubled_on(self, face: int) -> "Tally":
        return self._then(self.value * 2, f"doubled to {self.value * 2}") if face == CRITICAL else self

    def _then(self, value: int, step: str) -> "Tally":
        return Tally(value, f"{self.working}; {step}" if self.working else step)


def divided(terms: str, number: Exact, parts: int) -> Tally:
    """A rounded share and its working, such as "(13 + 17 Strength) / 4 = 7.5 → 8"."""
    exact, rounded = Fraction(number, parts), share(number, parts)
    return Tally(
        rounded, f"{terms} / {parts} = {show(exact)}" + ("" if exact == rounded else f" → {rounded}")
    )


def against_success(face: int, bonuses: dict[str, int]) -> tuple[bool, str]:
    """Whether a roll succeeds, and its working. A natural 20 always does."""
    total, terms = face + sum(bonuses.values()), "".join(plus(by, label) for label, by in bonuses.items())
    return total >= SUCCESS or face == CRITICAL, f"{face}{terms and f'{terms} = {total}'} against {SUCCESS}"
