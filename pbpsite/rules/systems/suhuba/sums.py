"""Sums that can show their working."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from pbpsite.rules.numbers import Exact, plus, show
from pbpsite.rules.systems.suhuba.sheet import BONUSES
from pbpsite.rules.systems.suhuba.state import Fighter

Reader = Callable[[Fighter, str], int]  # `Play.stat`, which spends one-off modifiers, or `Fighter.stat`

STATS = BONUSES | {
    "hit": "To hit",
    "damage": "Damage",
    "physical_damage": "Physical damage",
    "magic_damage": "Magic damage",
    "dodge": "Dodge",
    "rolls": "All rolls",
    "critical": "Free critical",
    "follow_up": "Follow-up hit range",
    "sure_damage": "Undodgeable extra damage %",
    "healing": "Healing given %",
    "damage_taken": "Damage taken %",
    "ends_below": "Ends below HP",
}


@dataclass(frozen=True, slots=True)
class Bonus:
    value: int = 0
    terms: str = ""  # such as " + 6 Attack + 3 Power Up"

    def add(self, value: int, label: str) -> "Bonus":
        return Bonus(self.value + value, self.terms + plus(value, label))

    def __add__(self, other: "Bonus") -> "Bonus":
        return Bonus(self.value + other.value, self.terms + other.terms)

    def on(self, face: int) -> str:
        return f"{face}{self.terms} = {face + self.value}" if self.terms else str(face)

    def over(self, face: int, divisor: int) -> str:
        return f"({face}{self.terms}) / {divisor}"


@dataclass(frozen=True, slots=True)
class Damage:
    value: Fraction
    working: str

    def times(self, factor: Exact, why: str) -> "Damage":
        if factor == 1:
            return self
        return Damage(self.value * factor, f"{self.working}, {why} = {show(self.value * factor)}")

    def add(self, amount: Exact, terms: str) -> "Damage":
        if not terms:
            return self
        value = max(Fraction(0), self.value + amount)
        return Damage(value, f"{self.working},{terms} = {show(value)}")


def bonus(read: Reader, fighter: Fighter, *stats: str) -> Bonus:
    """A bonus from the sheet goes by its own name, and any other by the effect that gives it."""
    total = Bonus()
    for key in stats:
        value = read(fighter, key)  # read in either case, so that a one-off modifier is spent
        if key in BONUSES:
            total = total.add(value, BONUSES[key])
            continue
        for effect in fighter.effects:
            total = total.add(effect.stats.get(key, 0), effect.name)
    return total
