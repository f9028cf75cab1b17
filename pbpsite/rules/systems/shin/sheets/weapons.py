"""The six weapons and their eighteen moves."""

from fractions import Fraction
from typing import NamedTuple

from pbpsite.rules.systems.shin.sheets.moves import Move

DIZZY, BLEEDING = "Dizzy", "Bleeding"


class Weapon(NamedTuple):
    name: str
    range: int  # in feet
    moves: tuple[Move, ...]

    @property
    def details(self) -> str:
        return f"{self.range} ft: {', '.join(move.name for move in self.moves)}"


WEAPONS = {
    "sword": Weapon(
        "Sword",
        3,
        (
            Move("Slash", 25, Fraction(2)),
            Move("Hit with Hilt", 50, Fraction(3), status=DIZZY, chance=25),
            Move("Stab", 75, Fraction("3.5"), status=BLEEDING, chance=25),
        ),
    ),
    "knuckles": Weapon(
        "Knuckles",
        2,
        (
            Move("Jab", 25, Fraction(2)),
            Move("Knee", 50, Fraction(3), status=DIZZY, chance=25),
            Move("Throw", 75, Fraction(4)),
        ),
    ),
    "polearm": Weapon(
        "Polearm",
        4,
        (
            Move("Whack", 25, Fraction(2)),
            Move("Swipe", 50, Fraction(3), status=DIZZY, chance=25),
            Move("Smash", 75, Fraction(4), status=DIZZY, chance=25),
        ),
    ),
    "gun": Weapon(
        "Gun",
        12,
        (
            Move("Shoot", 25, Fraction(2)),
            Move("Aim", 50, Fraction(3), status=BLEEDING, chance=25),
            Move("Trigger Happy", 75, Fraction("1.5"), hits=3, status=DIZZY, chance=35),
        ),
    ),
    "whip": Weapon(
        "Whip",
        7,
        (
            Move("Whip", 25, Fraction(2), radius=2),
            Move("Crack", 50, Fraction(3), radius=1, status=DIZZY, chance=25),
            Move("Whirl", 75, Fraction(2), hits=2, radius=4),
        ),
    ),
    "bazooka": Weapon(
        "Bazooka",
        14,
        (
            Move("Fire", 25, Fraction(2), radius=3),
            Move("Spread", 50, Fraction("1.5"), radius=5),
            Move("Focus", 75, Fraction(4), radius=1, status=DIZZY, chance=25),
        ),
    ),
}
UNARMED = Weapon("Unarmed", WEAPONS["knuckles"].range, ())
