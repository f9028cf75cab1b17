"""A formula that has been read: its value, its working, and how it is written."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pbpsite.dice.expressions import Call, Negative, Node, Noted, Operations
from pbpsite.dice.formulas.limits import past_limits, reach_of
from pbpsite.dice.formulas.parser import FormulaParser
from pbpsite.dice.formulas.running import Run, compiled, sized
from pbpsite.dice.formulas.tree import Bounds, Operation, Reference, Scope, VariablePool
from pbpsite.dice.formulas.writing import TESTS, writer, written
from pbpsite.dice.grammar.scanner import NotationError
from pbpsite.dice.numbers import Number, number_text
from pbpsite.dice.wording import CUT_SHORT

BY_ZERO = "dividing by 0 gives 0"
_ONE_TERM = re.compile(r"[^-+×/()]+ \([^()]*\)")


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
        self._write = writer(self.tree)
        self._is_test = isinstance(self.tree, Operation) and self.tree.sign in TESTS

    def __str__(self) -> str:
        """How it was understood, with each name as its label."""
        return written(self.tree)

    def reach(self) -> Bounds:
        return reach_of(self.tree)

    def check_limits(self) -> None:
        if problem := past_limits(self.reach()):
            raise NotationError(problem, 0)

    def work(self, run: Run) -> Worked:
        value = self.value(run)
        return Worked(value, self.working(run, value), run.owners)

    def working(self, run: Run, value: Number) -> str:
        """The sum that this run has just made. Blank for a plain number."""
        text, total = self._write(run), number_text(value)
        if text == total:
            return ""
        if self._is_test:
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
                return f"({written(node.operands[1 if value(node.operands[0]) else 2], respell)})"
            if isinstance(node, Reference) and not any(reach_of(each).dice for each in node.arguments):
                return f"({value(node)})"
            return None

        return written(self.tree, respell)


def _only_adds_dice(node: Node) -> bool:
    match node:
        case Operations():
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
