"""How big a result could be, worked out without rolling."""

from math import lcm

from pbpsite.dice.expressions import (
    MAX_EXTRA_DICE,
    Call,
    Constant,
    DicePool,
    Extension,
    Node,
    Operations,
    evaluate,
)

MAX_RESULT = 10**15  # Well inside what JSON readers and databases hold exactly.


def within_reach(node: Node) -> bool:
    top, bottom = _reach(node)
    return top <= MAX_RESULT * bottom and bottom <= MAX_RESULT


def _reach(node: Node) -> tuple[int, int]:
    """(top, bottom), such that every result is a whole number from -top to top, divided by bottom."""
    if isinstance(node, DicePool):
        return (node.count + (MAX_EXTRA_DICE if node.explode else 0)) * node.sides, 1
    if isinstance(node, Constant):
        return node.value.numerator, node.value.denominator
    if isinstance(node, Operations):
        return _chain_reach(node)
    if isinstance(node, Extension):
        raise TypeError("A formula has limits of its own.")
    if not isinstance(node, Call):
        return _reach(node.inner)
    if not node.function:
        return _reach(node.arguments[0])
    reaches = [_reach(each) for each in node.arguments]
    bottom = lcm(*(bottom for _, bottom in reaches))
    top = max(top * bottom // own for top, own in reaches)
    return (-(-top // bottom), 1) if node.function in ("floor", "ceil", "round") else (top, bottom)


def _chain_reach(chain: Operations) -> tuple[int, int]:
    top, bottom = _reach(chain.first)
    for sign, operand in chain.rest:
        if sign == "/":
            divisor = evaluate(operand, lambda _: 0)  # A divisor has no dice.
            top, bottom = top * divisor.denominator, bottom * abs(divisor.numerator)
            continue
        other_top, other_bottom = _reach(operand)
        if sign == "*":
            top, bottom = top * other_top, bottom * other_bottom
        else:
            common = lcm(bottom, other_bottom)
            top, bottom = top * common // bottom + other_top * common // other_bottom, common
    return top, bottom
