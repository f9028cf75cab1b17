"""The critical die, which has as many sides as the attacker has Dex."""

from fractions import Fraction


def is_critical(number: int) -> bool:
    return number > 0 and (number % 3 == 0 or number % 7 == 0)


def chance(dex: int) -> Fraction:
    return Fraction(sum(map(is_critical, range(1, dex + 1))), max(1, dex))
