"""Exact numbers, and how players see them in a sentence."""

from fractions import Fraction

Exact = int | Fraction


def show(number: Exact) -> str:
    """Whole numbers as they are, others to at most two decimals. Only zero is ever shown as 0."""
    top, bottom = number.as_integer_ratio()
    if bottom == 1:
        return str(top)
    whole, hundredths = divmod(max(1, (200 * abs(top) + bottom) // (2 * bottom)), 100)  # halves go up
    digits = f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")
    return f"-{digits}" if top < 0 else digits


def signed(number: Exact) -> str:
    return show(number) if number < 0 else f"+{show(number)}"


def plus(number: Exact, label: str = "") -> str:
    """One term of a sum, such as " + 2 Strength" or " - 1 Water". Nothing for zero."""
    if not number:
        return ""
    return f" {'-' if number < 0 else '+'} {show(-number if number < 0 else number)} {label}".rstrip()


def count(number: Exact, noun: str) -> str:
    return f"{show(number)} {noun}" if number == 1 else f"{show(number)} {noun}s"


def capitalised(phrase: str) -> str:
    """Unlike `str.capitalize`, it leaves "HP" alone."""
    return phrase[:1].upper() + phrase[1:]
