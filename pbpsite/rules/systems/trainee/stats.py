"""The stats, and the thresholds that the rules turn on."""

from fractions import Fraction

from pbpsite.dice.numbers import half_up
from pbpsite.rules.numbers import Exact, show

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


def divided(terms: str, number: Exact, parts: int) -> tuple[int, str]:
    """A rounded share and its working, such as "(13 + 17 Strength) / 4 = 7.5 → 8"."""
    exact, rounded = Fraction(number, parts), share(number, parts)
    return rounded, f"{terms} / {parts} = {show(exact)}" + ("" if exact == rounded else f" → {rounded}")
