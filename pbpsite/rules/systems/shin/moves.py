"""The links of a combo: weapon moves, actions that a GM adds, and Extractor spells."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from pbpsite.rules.fields import Number, Text
from pbpsite.rules.numbers import show

FINISHER_COST = 50
STATUS = Text("Status", help="Dizzy, Bleeding or one that the GM defines.", advanced=True)
CHANCE = Number("Status chance in %", 1, 100, advanced=True)
MOST_TARGETS = Number("Most targets", 1, 99, suggested=1, help="Blank for any number.")


class Move(Struct, frozen=True):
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

    @property
    def summary(self) -> str:
        """Such as "3 hits of ×1.5, 35% Dizzy"."""
        parts = {
            f"{f'{self.hits} hits of ' if self.hits > 1 else ''}×{show(self.multiplier)}": self.multiplier,
            f"{self.chance}% {self.status}": self.status,
            f"Radius {self.radius}": self.radius,
        }
        return ", ".join(part for part, applies in parts.items() if applies) or "no damage"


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
            f"Int ×{show(self.multiplier)}": True,
            f"{self.chance}% {self.status}": self.status,
            "one target" if self.targets == 1 else f"up to {self.targets} targets": self.targets,
        }
        return ", ".join(part for part, applies in parts.items() if applies)


OPENER = Move("Opener", 0, Fraction(2))
