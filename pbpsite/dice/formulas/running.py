"""A formula's tree as a function, which cannot fail: values are bounded, and dividing by 0 gives 0."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from pbpsite.dice.expressions import FUNCTIONS, Call, Constant, DicePool, Negative, Node, Noted, Operations
from pbpsite.dice.formulas.tree import Operation, Reference, VariablePool
from pbpsite.dice.grammar.reach import MAX_RESULT
from pbpsite.dice.grammar.sums import MAX_DICE
from pbpsite.dice.numbers import Number
from pbpsite.dice.rolling import Roller
from pbpsite.dice.sources import Dice

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Run:
    """One evaluation. Names find what they need in `subject`, and add to `owners` whose numbers they read."""

    __slots__ = ("by_zero", "dice_left", "natural", "owners", "roller", "seen", "subject", "times")

    def __init__(self, subject: Any = None, dice: Dice = lambda _sides: 1) -> None:
        self.subject = subject
        self.roller = Roller(dice)
        self.owners: set[str] = set()
        self.natural = 0  # what the dice came to, with nothing added
        self.by_zero = False
        self.times = 1
        self.dice_left = MAX_DICE
        self.seen: dict[int, tuple[Any, int, int]] = {}  # by node: its value, and which groups it rolled

    def roll(self, pool: DicePool) -> int:
        count = min(pool.count * self.times, self.dice_left)
        if count != pool.count:
            keep = pool.keep and replace(pool.keep, number=pool.keep.number * self.times)
            pool = replace(pool, count=count, keep=keep)
        self.dice_left -= count
        total = self.roller.pool(pool)
        self.natural += total
        return total


Function = Callable[[Run], Any]


def compiled(node: Node) -> Function:
    match node:
        case Constant(value):
            return lambda _run: value
        case Noted():
            return compiled(node.inner)
        case Negative():
            inner = compiled(node.inner)
            return lambda run: -inner(run)
        case Operations():
            return _chain(node)
        case Call():
            return _applied(FUNCTIONS[node.function], [compiled(each) for each in node.arguments])
        case Operation():
            return _operation(node)
    return _remembered(node, _leaf(node))


def sized(node: VariablePool, value: Callable[[Node], Number]) -> DicePool:
    pool = node.pool
    if node.count:
        pool = replace(pool, count=min(max(0, math.floor(value(node.count))), MAX_DICE))
    if node.kept and pool.keep:
        pool = replace(pool, keep=replace(pool.keep, number=max(0, math.floor(value(node.kept)))))
    if node.target and pool.target:
        pool = replace(pool, target=replace(pool.target, number=math.floor(value(node.target))))
    return pool


def _leaf(node: Node) -> Function:
    if isinstance(node, DicePool):
        return lambda run: run.roll(node)
    if isinstance(node, VariablePool):
        parts = {id(part): compiled(part) for part in (node.count, node.kept, node.target) if part}
        return lambda run: run.roll(sized(node, lambda part: parts[id(part)](run)))
    assert isinstance(node, Reference)  # noqa: S101 (the last kind of node)
    read, arguments = node.name.read, [compiled(each) for each in node.arguments]
    assert read  # noqa: S101 (the parser refuses a bare holder)
    return (lambda run: read(run, *[each(run) for each in arguments])) if arguments else read


def _remembered(node: Node, function: Function) -> Function:
    key = id(node)

    def remember(run: Run) -> Any:
        groups = run.roller.groups
        before, value = len(groups), function(run)
        run.seen[key] = value, before, len(groups)
        return value

    return remember


def _applied(function: Callable[..., Number], arguments: list[Function]) -> Function:
    if len(arguments) == 1:
        only = arguments[0]
        return lambda run: function(only(run))
    return lambda run: function(*[each(run) for each in arguments])


def _chain(node: Operations) -> Function:
    first, rest = compiled(node.first), [(sign, compiled(operand)) for sign, operand in node.rest]

    def work(run: Run) -> Number:
        total: Number = first(run)
        for sign, operand in rest:
            value = operand(run)
            if sign == "+":
                total += value
            elif sign == "-":
                total -= value
            elif sign == "*":
                total *= value
            elif value:
                total = Fraction(total, value)
            else:
                total, run.by_zero = 0, True
        return _bounded(total)

    return work


def _bounded(value: Number) -> Number:
    top, bottom = value.numerator, value.denominator
    if abs(top) > MAX_RESULT * bottom:
        return MAX_RESULT if top > 0 else -MAX_RESULT
    if bottom > MAX_RESULT:
        return Fraction(value).limit_denominator(MAX_RESULT)
    return top if bottom == 1 else value


def _operation(node: Operation) -> Function:
    operands = [compiled(each) for each in node.operands]
    first, last = operands[0], operands[-1]
    if compare := COMPARISONS.get(node.sign):
        return lambda run: int(compare(first(run), last(run)))

    def twice(run: Run) -> Any:
        before, run.times = run.times, 2
        value = first(run)
        run.times = before
        return value

    functions: dict[str, Function] = {
        "and": lambda run: int(all(each(run) for each in operands)),
        "or": lambda run: int(any(each(run) for each in operands)),
        "not": lambda run: int(not first(run)),
        "if": lambda run: (operands[1] if test(run) else last)(run),
        "sum": lambda run: sum(first(run)),
        "count": lambda run: sum(map(bool, first(run))),
        "twice": twice,
    }
    test = _remembered(node, first)
    function = functions[node.sign]
    return _remembered(node, function) if node.sign in ("sum", "count") else function
