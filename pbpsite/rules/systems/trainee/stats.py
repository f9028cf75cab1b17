"""The stats, the thresholds that the rules turn on, and their arithmetic."""

from fractions import Fraction

from pbpsite.dice.numbers import half_up
from pbpsite.rules.numbers import Exact, plus, show
from pbpsite.rules.working import Working, noted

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


def adding(number: Working, amount: int) -> Working:
    total = max(0, number.value + amount)
    step = f"{number.value}{plus(amount, 'extra')} = {total}" if number.text else f"{total} in all"
    return number.step(step, total) if amount else number


def multiplied(number: Working, factor: Fraction) -> Working:
    total = half_up(number.value * factor)
    return number.step(f"{number.value} x {show(factor)}").equals(total) if factor != 1 else number


def doubled_on(face: int, number: Working) -> Working:
    return number.step(f"doubled to {number.value * 2}", number.value * 2) if face == CRITICAL else number


def divided(terms: str, number: Exact, parts: int) -> Working:
    """A rounded share, such as "(13 + 17 Strength) / 4 = 7.5 → 8"."""
    exact, rounded = noted(f"{terms} / {parts}").equals(Fraction(number, parts)), share(number, parts)
    return exact.then("" if exact.value == rounded else f" → {rounded}", rounded)


def against_success(face: int, bonuses: Working) -> tuple[bool, Working]:
    """Whether a roll succeeds, and its working. A natural 20 always does."""
    total = bonuses.on(face)
    return total.value >= SUCCESS or face == CRITICAL, total.then(f" against {SUCCESS}")
