"""The exact chance of every total that an expression can give."""

from dataclasses import dataclass
from fractions import Fraction

from pbpsite.dice.chances.pool_odds import CUT_OFF, explosion_depth, matching_faces, pool_weights
from pbpsite.dice.chances.weights import MAX_STEPS, Budget, NoOdds, TooBig, bits, combined, mapped
from pbpsite.dice.expressions import (
    FUNCTIONS,
    OPERATORS,
    Call,
    Constant,
    DicePool,
    Expression,
    Extension,
    Negative,
    Node,
    Operations,
)
from pbpsite.dice.notation import parse
from pbpsite.dice.numbers import Number

__all__ = ["MAX_STEPS", "NoOdds", "Odds", "TooBig", "odds", "odds_of"]

_FRACTION_EFFORT = 40  # Steps that one operation on fractions is worth.
_MAX_MEAN_REROLLS = 100  # Below this, a roll all but never reaches its limit of extra dice.


@dataclass(frozen=True, slots=True)
class Odds:
    chances: dict[Number, Fraction]  # From the lowest total up.
    mean: Fraction
    note: str


def odds_of(text: str, steps: int = MAX_STEPS) -> Odds:
    """The odds of one roll of some notation. Raises NotationError or NoOdds."""
    expression, *others = {part.expression for part in parse(text).parts}
    if others:
        raise NoOdds("Odds are for one roll at a time. Ask about each part separately.")
    return odds(expression, steps)


def odds(expression: Expression, steps: int = MAX_STEPS) -> Odds:
    budget = Budget(steps)
    weights = _weights(expression.tree, budget)
    if sum(map(_mean_rerolls, expression.pools)) > _MAX_MEAN_REROLLS:
        raise NoOdds("These dice are rerolled so often that the limit on extra dice would change the odds.")
    budget.spend(len(weights) * _FRACTION_EFFORT, bits(weights))
    whole = sum(weights.values())
    chances = {total: Fraction(weights[total], whole) for total in sorted(weights) if weights[total]}
    mean = Fraction(sum(total * weight for total, weight in weights.items()), whole)
    return Odds(chances, mean, _note(expression))


def _weights(node: Node, budget: Budget) -> dict[Number, int]:
    if isinstance(node, Constant):
        return {node.value: 1}
    if isinstance(node, DicePool):
        return dict(pool_weights(node, budget).items())
    if isinstance(node, Operations):
        left = _weights(node.first, budget)
        for sign, operand in node.rest:
            right = _weights(operand, budget)
            effort = _FRACTION_EFFORT if sign == "/" else max(_effort(left), _effort(right))
            left = combined(left, right, OPERATORS[sign], budget, effort)
        return left
    if isinstance(node, Extension):
        raise TypeError("A formula has no exact odds of its own.")
    first, *others = node.arguments if isinstance(node, Call) else (node.inner,)
    inner = _weights(first, budget)
    budget.spend(len(inner) * _effort(inner))
    if not isinstance(node, Call):
        return mapped(inner, lambda total: -total) if isinstance(node, Negative) else inner
    for other in others:
        inner = combined(inner, _weights(other, budget), FUNCTIONS[node.function], budget, _effort(inner))
    return inner if others else mapped(inner, FUNCTIONS[node.function])


def _effort(weights: dict[Number, int]) -> int:
    return 2 if all(isinstance(total, int) for total in weights) else _FRACTION_EFFORT


def _mean_rerolls(pool: DicePool) -> float:
    if not pool.reroll or pool.reroll.once:
        return 0
    faces = matching_faces(pool, pool.reroll.when)
    return pool.count * faces / (pool.sides - faces)


def _note(expression: Expression) -> str:
    cuts = [
        f"{depth} in {pool}" for pool in dict.fromkeys(expression.pools) if (depth := explosion_depth(pool))
    ]
    if not cuts:
        return ""
    return (
        f"Each die's explosions are cut off after {' and '.join(cuts)}. "
        f"A real die goes further at most once in {CUT_OFF:,} rolls."
    )
