"""Exact distributions, as whole-number weights, worked out within a budget of steps."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import log2
from operator import add
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

MAX_STEPS = 3_000_000
MAX_BITS = 4_000  # Chances with longer denominators are of no use to anyone.


class NoOdds(ValueError):
    """The odds cannot be given, and the message says why."""


class TooBig(NoOdds):
    def __init__(self) -> None:
        super().__init__("That is too big to work out exactly. Try fewer or smaller dice.")


class Budget:
    """Each piece of work is paid for before it starts, so a refusal is the same on every machine."""

    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int, bits: int = 0) -> None:
        """`bits` is the size of the weights, since long numbers are slow to multiply."""
        self._left -= steps * (1 + bits // 400)
        if self._left < 0 or bits > MAX_BITS:
            raise TooBig


def bits(weights: dict[T, int]) -> int:
    return sum(weights.values()).bit_length()


def mapped(weights: dict[T, int], change: Callable[[T], U]) -> dict[U, int]:
    result: dict[U, int] = defaultdict(int)
    for outcome, weight in weights.items():
        result[change(outcome)] += weight
    return result


def combined(
    left: dict[T, int], right: dict[U, int], join: Callable[[T, U], T], budget: Budget, effort: int = 1
) -> dict[T, int]:
    budget.spend(len(left) * len(right) * effort, bits(left) + bits(right))
    result: dict[T, int] = defaultdict(int)
    for first, weight in left.items():
        for second, other in right.items():
            result[join(first, second)] += weight * other
    return result


def summed(die: dict[int, int], count: int, budget: Budget) -> dict[int, int]:
    budget.spend(0, int(count * log2(sum(die.values()))))
    total = die
    for _ in range(count - 1):
        total = combined(total, die, add, budget)
    return total
