"""A formula that has been read: its value, its working, and how it is written."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pbpsite.dice.expressions import TIMES, Call, Chain, Negative, Node, Noted
from pbpsite.dice.formulas.limits import past_limits, reach_of
from pbpsite.dice.formulas.parser import FormulaParser
from pbpsite.dice.formulas.running import COMPARISONS, Run, compiled, sized
from pbpsite.dice.formulas.tree import Operation, Reach, Reference, Scope, VariablePool
from pbpsite.dice.grammar.scanner import NotationError
from pbpsite.dice.numbers import Number, number_text
from pbpsite.dice.wording import CUT_SHORT, die_text

BY_ZERO = "dividing by 0 gives 0"
_ONE_TERM = re.compile(r"[^-+×/()]+ \([^()]*\)")

Respell = Callable[[Node], str | None]


class Worked(NamedTuple):
    value: Number
    working: str
    owners: set[str]  # whose numbers it read


class Formula:
    """Raises NotationError. Once it is made, running it cannot fail."""

    def __init__(self, text: str, scope: Scope, *, strict: bool = True) -> None:
        parser = FormulaParser(text, scope, strict=strict)
        self.text = text
        self.tree = parser.formula()
        self.uses = parser.uses
        self.value: Callable[[Run], Number] = compiled(self.tree)

    def __str__(self) -> str:
        """How it was understood, with each name as its label."""
        return _written(self.tree, lambda _node: None)

    def reach(self) -> Reach:
        return reach_of(self.tree)

    def check_limits(self) -> None:
        if problem := past_limits(self.reach()):
            raise NotationError(problem, 0)

    def work(self, run: Run) -> Worked:
        value = self.value(run)
        return Worked(value, self.working(run, value), run.owners)

    def working(self, run: Run, value: Number) -> str:
        """The sum that this run has just made. Blank for a plain number."""
        text, total = _written(self.tree, lambda node: _with_value(node, run)), number_text(value)
        if text == total:
            return ""
        if isinstance(self.tree, Operation) and self.tree.sign in (*COMPARISONS, "and", "or", "not"):
            text += ": yes" if value else ": no"
        elif not (text.endswith(f" ({total})") and _ONE_TERM.fullmatch(text)):
            text += f" = {total}"
        return text + (f", as {BY_ZERO}" if run.by_zero else "") + (f". {CUT_SHORT}" * run.roller.cut_short)

    def suits_the_roller(self) -> bool:
        """It rolls, and neither tests nor looks up what it has rolled."""
        return bool(self.reach().dice) and _only_adds_dice(self.tree)

    def as_notation(self, run: Run) -> str:
        """For the roller, with names as their values. A test of a roll does not parse there.

        In this run, a name that holds dice must give their notation instead of rolling them.
        """

        def value(node: Node) -> Number:
            number: Number = compiled(node)(run)
            return number

        def respell(node: Node) -> str | None:
            if not reach_of(node).dice:
                number, label = value(node), node.spelled if isinstance(node, Reference) else ""
                return str(Noted.number(number, label))
            if isinstance(node, VariablePool):
                pool = sized(node, value)
                return str(pool) if pool.count else "0"
            if isinstance(node, Operation) and node.sign == "if" and not reach_of(node.operands[0]).dice:
                return f"({_written(node.operands[1 if value(node.operands[0]) else 2], respell)})"
            if isinstance(node, Reference) and not any(reach_of(each).dice for each in node.arguments):
                return f"({value(node)})"
            return None

        return _written(self.tree, respell)


def _only_adds_dice(node: Node) -> bool:
    match node:
        case Chain():
            divisors = any(sign == "/" and reach_of(each).dice for sign, each in node.rest)
            return not divisors and all(map(_only_adds_dice, [node.first, *(each for _, each in node.rest)]))
        case Negative() | Noted():
            return _only_adds_dice(node.inner)
        case Call():
            return all(map(_only_adds_dice, node.arguments))
        case Operation("if", (test, *branches)):
            return not reach_of(test).dice and all(map(_only_adds_dice, branches))
        case Operation():
            return not reach_of(node).dice
        case Reference():
            return not any(reach_of(each).dice for each in node.arguments)
        case VariablePool():
            return not any(reach_of(each).dice for each in (node.count, node.kept, node.target) if each)
    return True


def _with_value(node: Node, run: Run) -> str | None:
    if isinstance(node, Chain | Operation) and (shorter := _without_zeros(node, run)):
        return _written(shorter, lambda each: _with_value(each, run))
    if not (seen := run.seen.get(id(node))):
        return None
    value, start, end = seen
    if isinstance(node, Operation) and node.sign == "if":
        branch = node.operands[1 if value else 2]
        text = _written(branch, lambda each: _with_value(each, run))
        return f"({text})" if isinstance(branch, Chain) else text
    plain = _written(node, lambda _node: None)
    if start < end:
        faces = ", ".join(die_text(die) for group in run.roller.groups[start:end] for die in group)
        return f"{plain} ({faces or 'no dice'})"
    if isinstance(value, str):
        option = isinstance(node, Reference) and next(
            (each.label for each in node.name.options.values() if each.key == value), ""
        )
        return f"{plain} ({option})" if option else plain
    return f"{plain} ({number_text(value)})"


def _without_zeros(node: Chain | Operation, run: Run) -> Node | None:
    """A name that adds nothing, or an exception that does not apply, would only clutter the working."""

    def is_zero(each: Node) -> bool:
        value, start, end = run.seen.get(id(each), (1, 0, 0))
        return isinstance(each, Reference) and value == 0 and start == end

    if isinstance(node, Chain):
        rest = tuple((sign, each) for sign, each in node.rest if sign in "*/" or not is_zero(each))
        return Chain(node.first, rest) if len(rest) < len(node.rest) else None
    if node.sign != "and":
        return None
    kept = tuple(
        each
        for each in node.operands
        if not (isinstance(each, Operation) and each.sign == "not" and is_zero(each.operands[0]))
    )
    return Operation("and", kept) if 0 < len(kept) < len(node.operands) else None


def _written(node: Node, respell: Respell) -> str:
    if (text := respell(node)) is not None:
        return text
    match node:
        case Chain():
            rest = "".join(
                f" {TIMES if sign == '*' else sign} {_written(n, respell)}" for sign, n in node.rest
            )
            return _written(node.first, respell) + rest
        case Negative():
            return f"-{_written(node.inner, respell)}"
        case Noted():
            return f"{_written(node.inner, respell)}[{node.note}]"
        case Call():
            return _called(node.function, node.arguments, respell)
        case Reference():
            return _called(node.spelled, node.arguments, respell) if node.arguments else node.spelled
        case Operation("not", (operand,)):
            return f"not {_written(operand, respell)}"
        case Operation(sign, operands) if sign in (*COMPARISONS, "and", "or"):
            return f" {sign} ".join(_written(each, respell) for each in operands)
        case Operation():
            return _called(node.sign, node.operands, respell)
        case VariablePool():
            return _variable_pool(node, respell)
    return str(node)


def _called(function: str, arguments: tuple[Node, ...], respell: Respell) -> str:
    return f"{function}({', '.join(_written(each, respell) for each in arguments)})"


def _variable_pool(node: VariablePool, respell: Respell) -> str:
    pool, text = node.pool, str(node.pool)
    if node.target and pool.target:
        text = text.removesuffix("0") + _written(node.target, respell)
    if node.kept and pool.keep:
        text = text.replace(f"{pool.keep.kind}1", pool.keep.kind + _written(node.kept, respell), 1)
    return _written(node.count, respell) + text.removeprefix(str(pool.count)) if node.count else text
