"""Exact numbers: how they are rounded and written."""

from fractions import Fraction

Number = int | Fraction
_PLACES = 6


def half_up(value: Number) -> int:
    """The nearest whole number, with halves going up. Python's `round` sends them to the even one."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def number_text(value: Number) -> str:
    """A number written exactly: as a decimal if a short one is exact, otherwise as a fraction."""
    if value.denominator == 1 or 10**_PLACES % value.denominator:
        return str(value)
    whole, part = divmod(int(abs(value) * 10**_PLACES), 10**_PLACES)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{_PLACES}}".rstrip("0")
