"""The links of a combo: weapon moves, actions that a GM adds, and Extractor spells."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.fields import Number, Text
from pbpsite.rules.numbers import count, show

FINISHER_COST = 50
STATUS = Text("Status", help="Dizzy, Bleeding or one that the GM defines.", advanced=True)
CHANCE = Number("Status chance in %", 1, 100, advanced=True)
MOST_TARGETS = Number("Most targets", 1, 99, suggested=1, blank_word="any", help="Blank for any number.")


class Move(Struct, frozen=True, dict=True):
    name: Annotated[str, Text("Name")]
    cost: Annotated[int, Number("Combo cost")] = 25
    multiplier: Annotated[
        Fraction,
        Number("Atk multiplier", 0, 99, fractional=True, help="0 for an action that strikes nobody."),
    ] = Fraction(0)
    hits: Annotated[int, Number("Hits", 1, 20, advanced=True)] = 1
    radius: Annotated[int | None, Number("Radius", 1, 99, advanced=True)] = None
    status: Annotated[str, STATUS] = ""
    chance: Annotated[int, CHANCE] = 25

    @property
    def strikes(self) -> bool:
        return bool(self.multiplier or self.status)

    @cached_property
    def summary(self) -> str:
        """Such as "3 hits of Atk ×1.5, 35% Dizzy"."""
        hits = f"{self.hits} hits of " if self.hits > 1 else ""
        parts = {
            f"{hits}Atk ×{show(self.multiplier)}": self.multiplier,
            f"{self.chance}% {self.status}": self.status,
            f"Radius {self.radius}": self.radius,
        }
        return ", ".join(part for part, applies in parts.items() if applies) or "no damage"

    @property
    def details(self) -> str:
        return f"{self.cost} cc: {self.summary}"


class Spell(Struct, frozen=True):
    name: Annotated[str, Text("Name")]
    sp: Annotated[int, Number("Sp cost")] = 0
    multiplier: Annotated[Fraction, Number("Int multiplier", 0, 99, fractional=True)] = Fraction(0)
    targets: Annotated[int | None, MOST_TARGETS] = None
    status: Annotated[str, STATUS] = ""
    chance: Annotated[int, CHANCE] = 25

    @property
    def summary(self) -> str:
        parts = {
            f"Int ×{show(self.multiplier)}": self.multiplier,
            f"{self.chance}% {self.status}": self.status,
            count(self.targets, "target") if self.targets else "any number of targets": True,
        }
        return ", ".join(part for part, applies in parts.items() if applies)

    @property
    def details(self) -> str:
        return f"{self.sp} Sp: {self.summary}"

    @property
    def fault(self) -> str:
        return "" if self.multiplier or self.status else "A spell needs a multiplier above 0, or a status."


OPENER = Move("Opener", 0, Fraction(2))


def recited(names: Iterable[str]) -> str:
    """Such as "Opener, Slash 3 times"."""
    runs = ((name, len(list(run))) for name, run in groupby(names))
    return ", ".join(f"{name} {times} times" if times > 1 else name for name, times in runs)
