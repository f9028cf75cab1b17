"""A battle's sides, and how they and the result are put into words."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count
from string import ascii_uppercase
from typing import Protocol

from pbpsite.rules.battle.state import DRAW, AnyState

SOME = 3


class _Sided(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...


def grouped(members: Iterable[_Sided]) -> dict[str, list[str]]:
    """Each side with its names, in the order given."""
    sides: dict[str, list[str]] = {}
    for member in members:
        sides.setdefault(member.side, []).append(member.name)
    return sides


def of(state: AnyState) -> dict[str, list[str]]:
    """Summons come and go, so they are left out."""
    return grouped(fighter for fighter in state.fighters if not fighter.owner)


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


def won_by(state: AnyState, side: str) -> str:
    """Those who left before the end share no credit, unless nobody else is left to have it."""
    names = of(state)[side]
    return f"Won by {some_of([name for name in names if not state[name].gone] or names)}"


def result(state: AnyState) -> str:
    return "A draw" if state.winner == DRAW else won_by(state, state.winner or "")
