"""What a formula can name, and the nodes that it adds to a roll's tree."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pbpsite.dice.expressions import DicePool, Extension, Node
from pbpsite.dice.grammar.sums import name_key

Scope = Mapping[str, "Name"]  # by `name_key`


class Bounds(NamedTuple):
    """How far something can go, worked out without running it."""

    least: float = 0
    most: float = 0
    dice: int = 0
    steps: int = 1
    depth: int = 0


@dataclass(eq=False)
class Name:
    """`read(run, *arguments)` gives its value. Without `read` it only holds `members`, as `target` does.

    A choice's value is the key of one of its `options`, and a list's is a number for each row.
    """

    label: str
    read: Callable[..., Any] | None = None
    reach: Bounds = Bounds()  # noqa: RUF009 (a tuple)
    kind: Literal["number", "choice", "list"] = "number"
    options: Scope = field(default_factory=dict)
    members: Scope = field(default_factory=dict)
    takes: tuple[Literal["number", "choice"], ...] = ()
    key: str = ""  # a second spelling, which outlives a change of label
    source: Hashable = None  # what declared it


def scope_of(*names: Name) -> dict[str, Name]:
    keys = {name_key(name.key): name for name in names if name.key}
    return keys | {name_key(name.label): name for name in names}


class NameUse(NamedTuple):
    """Where a name stands in the text as typed."""

    name: Name
    start: int
    end: int


class Reference(Extension, frozen=True):
    name: Name
    spelled: str  # with its holders, as in target.Guard
    arguments: tuple[Node, ...] = ()


class Operation(Extension, frozen=True):
    """A comparison, `and`, `or`, `not`, `if`, `twice`, `sum` or `count`."""

    sign: str
    operands: tuple[Node, ...]


class VariablePool(Extension, frozen=True):
    """Dice whose number, number kept or target comes from a formula."""

    pool: DicePool
    count: Node | None
    kept: Node | None
    target: Node | None
