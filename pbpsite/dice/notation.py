"""The grammar of dice notation. Every limit is checked here, so that no refusal depends on a die.

notation = part {(";" | ",") part} [" " label]
part     = [number "#"] sum ["adv" | "dis"]
sum      = product {("+" | "-") product}
product  = term {("*" | "/") term}
term     = ["-"] (dice | number | [function] "(" sum ")")
"""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from pbpsite.dice.expressions import (
    Brackets,
    Chain,
    Constant,
    Expression,
    Keep,
    Negative,
    Node,
    Notation,
    Part,
    Pool,
    evaluate,
)
from pbpsite.dice.grammar.hints import missing_term, unexpected
from pbpsite.dice.grammar.modifiers import read_pool
from pbpsite.dice.grammar.reach import MAX_RESULT, within_reach
from pbpsite.dice.grammar.scanner import NotationError, Scanner

__all__ = ["Expression", "Notation", "NotationError", "parse", "parse_amount"]

MAX_DICE = 1_000
MAX_REPEATS = 100
MAX_DEPTH = 20
MAX_PLACES = 6

_REPEATS = re.compile(r" *(?P<repeats>[0-9]+) *#")
_SEPARATOR = re.compile(r" *[;,]")
_EDGE = re.compile(r" *(?P<edge>adv|dis)(?=$|[ ;,]|[-+*/] *[0-9])")
_ADDING = re.compile(r" *([-+])")
_SCALING = re.compile(r" *([*/])")
_PLUS = re.compile(r" *\+")
_MINUS = re.compile(r" *-")
_NUMBER = re.compile(r" *(?P<number>(?=\.?[0-9])(?P<whole>[0-9]+)?(?:\.(?P<places>[0-9]+))?)")
_OPENING = re.compile(r" *(?P<function>floor|ceil|round|) *\(")
_CLOSING = re.compile(r" *\)")
_END = re.compile(r" *$")
_LABEL = re.compile(r" +(?:[^-+*/()<>=!#;,.\d ]|\.(?!\d)|\((?!d[0-9%])[^\W\d])")


@lru_cache(maxsize=256)
def parse(text: str) -> Notation:
    """One or more rolls and their label. Raises NotationError."""
    parser = _Parser(text)
    parts = [parser.part()]
    while parser.take(_SEPARATOR):
        parts.append(parser.part())
    return Notation(tuple(parts), parser.label())


@lru_cache(maxsize=256)
def parse_amount(text: str) -> Expression:
    """One sum, with or without dice, such as a move's damage. Raises NotationError."""
    parser = _Parser(text)
    if parser.peek(_END):
        raise NotationError("Type a number or dice, such as 12 or 2d6+3.", len(text))
    parser.take(_PLUS)
    expression = parser.expression()
    if not parser.peek(_END):
        raise parser.error("Give one number or sum, such as 2d6+3, and no more.", parser.next_word_at())
    parser.count_dice(expression.dice, 0)
    return expression


class _Parser(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.dice = 0
        self.depth = 0
        self.pools: list[Pool] = []
        self.edge: Keep | None = None

    def part(self) -> Part:
        start = self.next_word_at()
        repeats = int(match["repeats"]) if (match := self.take(_REPEATS)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise self.error(f"A roll can be repeated from 1 to {MAX_REPEATS} times.", start)
        expression = self.expression()
        if not expression.pools:
            if not (self.peek(_END) or self.peek(_SEPARATOR) or self.peek(_LABEL)):
                raise unexpected(self)
            raise self.error("Each roll needs dice, written without spaces, as in 2d6.", start)
        self.count_dice(repeats * expression.dice, start)
        return Part(expression, repeats)

    def count_dice(self, dice: int, at: int) -> None:
        self.dice += dice
        if self.dice > MAX_DICE:
            raise self.error(f"That is too many dice: the limit is {MAX_DICE:,} in all.", at)

    def label(self) -> str:
        if self.peek(_END):
            return ""
        if not self.peek(_LABEL):
            raise unexpected(self)
        start = self.typed_position(self.next_word_at())
        for position, char in enumerate(self.typed[start:], start):
            if unicodedata.category(char) in ("Cc", "Cs") and not char.isspace():
                raise NotationError("The label has a character that cannot be shown.", position)
        return " ".join(self.typed[start:].split())

    def expression(self) -> Expression:
        start = self.next_word_at()
        self.pools = []
        tree = self.sum()
        if edge := self.take(_EDGE):
            tree = self.with_edge(edge, start)
        if not within_reach(tree):
            raise self.error(f"The result could be too big or too fine: the limit is {MAX_RESULT:,}.", start)
        return Expression(tree, str(tree), tuple(self.pools))

    def with_edge(self, edge: re.Match[str], start: int) -> Node:
        """Reads the sum again, now that its d20 is known to be rolled twice."""
        if [(pool.count, pool.keep) for pool in self.pools if pool.sides == 20] != [(1, None)]:
            hint = f"{edge['edge']} needs exactly one d20. For other dice, write 2d6kh1 or 2d6kl1."
            raise self.error(hint, edge.start("edge"))
        if second := self.peek(_EDGE):
            raise self.error("Give adv or dis once only.", second.start("edge"))
        self.at, self.pools, self.edge = start, [], Keep("kh" if edge["edge"] == "adv" else "kl", 1)
        tree = self.sum()
        self.at, self.edge = edge.end(), None
        return tree

    def sum(self) -> Node:
        first, rest = self.product(), []
        while sign := self.take(_ADDING):
            rest.append((sign[1], self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first, rest = self.term(), []
        while sign := self.take(_SCALING):
            rest.append((sign[1], self.term() if sign[1] == "*" else self.divisor()))
        return Chain(first, tuple(rest)) if rest else first

    def divisor(self) -> Node:
        start = self.next_word_at()

        def refuse_dice(_: Pool) -> int:
            raise self.error("You cannot divide by dice.", start)

        node = self.term()
        if evaluate(node, refuse_dice) == 0:
            raise self.error("You cannot divide by 0.", start)
        return node

    def term(self) -> Node:
        return Negative(self.unsigned_term()) if self.take(_MINUS) else self.unsigned_term()

    def unsigned_term(self) -> Node:
        if pool := read_pool(self):
            if self.edge and pool.sides == 20:
                pool = replace(pool, count=2, keep=self.edge)
            self.pools.append(pool)
            return pool
        if number := self.take(_NUMBER):
            return self.constant(number)
        if opening := self.take(_OPENING):
            return self.brackets(opening)
        raise missing_term(self)

    def constant(self, match: re.Match[str]) -> Constant:
        whole = self.whole(match, "whole") if match["whole"] else 0
        if not match["places"]:
            return Constant(whole)
        if len(match["places"]) > MAX_PLACES:
            raise self.error(f"A number can have {MAX_PLACES} decimal places at most.", match.start("number"))
        return Constant(Fraction(match["number"]))

    def brackets(self, opening: re.Match[str]) -> Brackets:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"Brackets can go {MAX_DEPTH} levels deep at most.", opening.end() - 1)
        inner = self.sum()
        if self.peek(_END):
            raise self.error("This bracket is never closed.", opening.end() - 1)
        if not self.take(_CLOSING):
            raise unexpected(self, "Close the bracket first.")
        self.depth -= 1
        return Brackets(opening["function"], inner)
