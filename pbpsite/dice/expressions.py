"""What a piece of notation means: a tree of dice and arithmetic, and its one spelling."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from pbpsite.dice.numbers import Number, half_up, number_text

MAX_EXTRA_DICE = 2_000
TIMES = "\N{MULTIPLICATION SIGN}"  # Forums read a pair of asterisks as italics.
OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[..., Number]] = {
    "": lambda value: value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": half_up,
    "abs": abs,
    "min": min,
    "max": max,
}


class Condition(Struct, frozen=True):
    sign: str  # ">=", "<=" or "="
    number: int

    def matches(self, value: Number) -> bool:
        if self.sign == "=":
            return value == self.number
        return value >= self.number if self.sign == ">=" else value <= self.number

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Reroll(Struct, frozen=True):
    when: Condition
    once: bool


class Explode(Struct, frozen=True):
    when: Condition
    compound: bool


class Keep(Struct, frozen=True):
    kind: str  # "kh", "kl", "dh" or "dl"
    number: int

    def ranks(self, dice: int) -> range:
        """Which of that many dice stay, counted from the lowest."""
        number = min(self.number, dice)
        staying = number if self.kind[0] == "k" else dice - number
        return range(dice - staying, dice) if self.kind in ("kh", "dl") else range(staying)


class DicePool(Struct, frozen=True):
    """Dice of one kind, such as 4d6kh3."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explode: Explode | None = None
    keep: Keep | None = None
    target: Condition | None = None
    least: int | None = None  # No die counts for less.

    @property
    def values(self) -> range:
        """What faces 1, 2, 3 and so on are worth."""
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += f"{'ro' if self.reroll.once else 'r'}{self.reroll.when}"
        if self.explode:
            text += "!!" if self.explode.compound else "!"
            # A target straight after a bare "!" would be read as the explosion's own condition.
            if self.explode.when != Condition("=", self.values[-1]) or (self.target and not self.keep):
                text += str(self.explode.when)
        if self.least is not None:
            text += f"mi{self.least}"
        if self.keep:
            text += f"{self.keep.kind}{self.keep.number}"
        return f"{text}{self.target}" if self.target else text


class Constant(Struct, frozen=True):
    value: Number

    def __str__(self) -> str:
        return number_text(self.value)


class Negative(Struct, frozen=True):
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Call(Struct, frozen=True):
    function: str  # A key of FUNCTIONS; blank for plain brackets.
    arguments: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({','.join([str(each) for each in self.arguments])})"


class Noted(Struct, frozen=True):
    inner: "Node"
    note: str

    @classmethod
    def number(cls, value: Number, name: str) -> "Node":
        """A name's value, in a form that reads back as the same number."""
        node: Node = Constant(max(value, -value))
        if "/" in str(node):
            node = Call(
                "", (Operations(Constant(abs(value.numerator)), (("/", Constant(value.denominator)),)),)
            )
        if value < 0:
            node = Call("", (Negative(node),))
        note = " ".join(re.sub(r"[\W\d_]", " ", name).split())  # nothing in it may read as arithmetic
        return cls(node, note) if note else node

    def __str__(self) -> str:
        return f"{self.inner}[{self.note}]"


class Extension(Struct, frozen=True):
    """A node that only a formula can hold."""


class Operations(Struct, frozen=True):
    """Operations of equal rank, worked from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(
            [f"{TIMES if sign == '*' else sign}{node}" for sign, node in self.rest]
        )


Node = DicePool | Constant | Negative | Call | Noted | Operations | Extension


class Expression(Struct, frozen=True):
    tree: Node
    text: str
    pools: tuple[DicePool, ...]

    @property
    def dice(self) -> int:
        return sum(pool.count for pool in self.pools)


class Band(Struct, frozen=True):
    least: int | None  # None for the lowest.
    outcome: str

    def __str__(self) -> str:
        return self.outcome if self.least is None else f"{self.least}: {self.outcome}"


class Part(Struct, frozen=True):
    expression: Expression
    repeats: int
    goal: Condition | None = None
    bands: tuple[Band, ...] = ()

    def outcome(self, total: Number) -> str:
        if self.goal:
            return f"{'success' if self.goal.matches(total) else 'failure'} {self.against}"
        reached = [band.outcome for band in self.bands if band.least is None or total >= band.least]
        return reached[-1] if reached else ""

    @property
    def against(self) -> str:
        return f"vs {str(self.goal).removeprefix('>=')}" if self.goal else ""

    def __str__(self) -> str:
        text = self.expression.text if self.repeats == 1 else f"{self.repeats}#{self.expression.text}"
        if self.bands:
            return f"{text} {{{'; '.join(map(str, self.bands))}}}"
        return f"{text} {self.against}" if self.goal else text


class Notation(Struct, frozen=True):
    parts: tuple[Part, ...]
    label: str
    values: tuple[tuple[str, Number], ...] = ()  # The names that it used.

    @property
    def understood(self) -> str:
        return "; ".join(map(str, self.parts))


def evaluate(node: Node, roll_pool: Callable[[DicePool], int]) -> Number:
    if isinstance(node, DicePool):
        return roll_pool(node)
    if isinstance(node, Constant):
        return node.value
    if isinstance(node, Operations):
        total = evaluate(node.first, roll_pool)
        for sign, operand in node.rest:
            total = OPERATORS[sign](total, evaluate(operand, roll_pool))
        return total
    if isinstance(node, Call):
        if not node.function:
            return evaluate(node.arguments[0], roll_pool)
        return FUNCTIONS[node.function](*[evaluate(each, roll_pool) for each in node.arguments])
    if isinstance(node, Extension):
        raise TypeError("A formula is run, not rolled.")
    inner = evaluate(node.inner, roll_pool)
    return -inner if isinstance(node, Negative) else inner
