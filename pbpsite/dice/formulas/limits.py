"""The most that a formula could come to, roll and cost, given the stated range of each name."""

import math
from collections.abc import Sequence

from pbpsite.dice.expressions import Call, Constant, DicePool, Negative, Node, Noted, Operations
from pbpsite.dice.formulas.tree import Bounds, Operation, Reference, VariablePool
from pbpsite.dice.grammar.reach import MAX_RESULT
from pbpsite.dice.grammar.sums import MAX_DICE

MAX_STEPS = 1_000
MAX_NESTING = 60  # through every name that it uses
_EXPLOSIONS = 3  # A die is taken to explode this often. One that goes on is bounded as it is rolled.
_BEYOND = MAX_RESULT * 10.0

Span = tuple[float, float]


def past_limits(reach: Bounds) -> str:
    if reach.dice > MAX_DICE:
        return f"This could roll more than {MAX_DICE:,} dice. Cap their number, as in (min(Level, 20))d6."
    if max(-reach.least, reach.most) > MAX_RESULT:
        return f"The result could be too big: the limit is {MAX_RESULT:,}."
    if reach.steps > MAX_STEPS or reach.depth > MAX_NESTING:
        return "This takes too much working out, with all that it names. Make it simpler."
    return ""


def either(reaches: Sequence[Bounds]) -> Bounds:
    """What any one of these could be."""
    least, most, dice, steps, depth = zip(*reaches, strict=True)
    return Bounds(min(least), max(most), max(dice), max(steps), max(depth))


def reach_of(node: Node) -> Bounds:
    match node:
        case Constant():
            return Bounds(float(node.value), float(node.value))
        case DicePool():
            return _pool(node, node.count, [])
        case VariablePool():
            parts = [reach_of(part) for part in (node.count, node.kept, node.target) if part]
            return _pool(node.pool, max(1, int(parts[0].most)) if node.count else node.pool.count, parts)
        case Noted():
            return reach_of(node.inner)
        case Negative():
            inner = reach_of(node.inner)
            return _from([inner], (-inner.most, -inner.least))
        case Operations():
            parts = [reach_of(node.first), *(reach_of(operand) for _, operand in node.rest)]
            span = parts[0][:2]
            for (sign, _), part in zip(node.rest, parts[1:], strict=True):
                span = _arithmetic(sign, span, part[:2])
            return _from(parts, span)
        case Call():
            return _call(node.function, [reach_of(each) for each in node.arguments])
        case Reference():
            return _from([node.name.reach, *map(reach_of, node.arguments)], node.name.reach[:2])
    assert isinstance(node, Operation)  # noqa: S101 (the last kind of node)
    return _operation(node.sign, [reach_of(each) for each in node.operands])


def _from(parts: Sequence[Bounds], span: Span) -> Bounds:
    dice, steps = sum(part.dice for part in parts), sum(part.steps for part in parts)
    depth = max((part.depth for part in parts), default=0)
    return Bounds(*_bounded(span), min(dice, MAX_DICE + 1), min(steps + 1, MAX_STEPS + 1), depth + 1)


def _bounded(span: Span) -> Span:
    return min(max(span[0], -_BEYOND), _BEYOND), min(max(span[1], -_BEYOND), _BEYOND)


def _pool(pool: DicePool, count: int, parts: list[Bounds]) -> Bounds:
    each = (1 if pool.target else max(pool.sides, pool.least or 0)) * (_EXPLOSIONS if pool.explode else 1)
    return _from([*parts, Bounds(dice=count)], (-count if pool.fudge else 0, count * each))


def _arithmetic(sign: str, left: Span, right: Span) -> Span:
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    if sign == "-":
        return left[0] - right[1], left[1] - right[0]
    if sign == "/":
        right = (1 / right[1], 1 / right[0]) if right[0] > 0 or right[1] < 0 else (-1, 1)
    corners = [one * other for one in left for other in right]
    return _bounded((min(corners), max(corners)))


def _call(function: str, parts: list[Bounds]) -> Bounds:
    least, most = parts[0][:2]
    if function in ("min", "max"):
        pick = min if function == "min" else max
        return _from(parts, (pick(part.least for part in parts), pick(part.most for part in parts)))
    if function == "abs":
        return _from(parts, (0, max(-least, most)))
    return _from(parts, (math.floor(least), math.ceil(most)) if function else (least, most))


def _operation(sign: str, parts: list[Bounds]) -> Bounds:
    if sign == "if":
        branch = either(parts[1:])
        return _from([parts[0], branch], branch[:2])
    if sign == "twice":
        return _from(parts * 2, (2 * parts[0].least, 2 * parts[0].most))
    if sign == "sum":
        return _from(parts, parts[0][:2])
    return _from(parts, (0, parts[0].steps if sign == "count" else 1))  # a list takes a step for each row
