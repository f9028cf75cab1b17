"""A battle's sides, and how they and the result are put into words."""

from collections.abc import Collection, Sequence
from itertools import chain, count
from string import ascii_uppercase

from pbpsite.rules.state import DRAW, AnyState

SOME = 3


def of(state: AnyState) -> dict[str, list[str]]:
    """Each side with its fighters' names, in joining order. Summons come and go, so they are left out."""
    sides: dict[str, list[str]] = {}
    for fighter in state.fighters:
        if not fighter.owner:
            sides.setdefault(fighter.side, []).append(fighter.name)
    return sides


def unused(taken: Collection[str]) -> str:
    """A, B and so on, then numbers."""
    return next(side for side in chain(ascii_uppercase, map(str, count(27))) if side not in taken)


def title(side: str) -> str:
    """A letter needs the word before it. A name of its own, such as Caravan, does not."""
    return f"Side {side}" if len(side) == 1 or side.isdigit() else side


def some_of(names: Sequence[str]) -> str:
    *first, last = names if len(names) <= SOME + 1 else [*names[:SOME], f"{len(names) - SOME} more"]
    return f"{', '.join(first)} and {last}" if first else last


def line_up(state: AnyState) -> str:
    return " against ".join(", ".join(names) for names in of(state).values())


def result(state: AnyState) -> str:
    return "A draw" if state.winner == DRAW else f"Won by {some_of(of(state)[state.winner or ''])}"
