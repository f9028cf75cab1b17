"""Sums that can show their working."""

from dataclasses import dataclass

from pbpsite.rules.numbers import plus
from pbpsite.rules.systems.suhuba.sheet import BONUSES
from pbpsite.rules.systems.suhuba.state import Fighter, Game

STATS = BONUSES | {
    "hit": "To hit",
    "damage": "Damage",
    "physical_damage": "Physical damage",
    "magic_damage": "Magic damage",
    "dodge": "Dodge",
    "rolls": "All rolls",
    "critical": "Free critical",
    "follow_up": "Follow-up faces",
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

    def on(self, face: int) -> str:
        return f"{face}{self.terms} = {face + self.value}" if self.terms else str(face)

    def over(self, face: int, divisor: int) -> str:
        return f"({face}{self.terms}) / {divisor}"


def bonus(play: Game, fighter: Fighter, *stats: str) -> Bonus:
    total = Bonus()
    for key in stats:
        total = total.add(play.stat(fighter, key), STATS[key])
    return total
