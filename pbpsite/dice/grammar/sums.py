"""The arithmetic that a roll and a formula share. Each extends it with its own kind of name.

sum     = product {("+" | "-") product}
product = term {("*" | "/") term}
term    = ["-"] (name | dice | number | function "(" sum {"," sum} ")" | "(" sum ")" [dice]) [note]
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Container
from fractions import Fraction
from functools import lru_cache

from pbpsite.dice.expressions import Call, Constant, DicePool, Negative, Node, Noted, Operations
from pbpsite.dice.grammar.hints import missing_term, unexpected
from pbpsite.dice.grammar.modifiers import read_pool
from pbpsite.dice.grammar.scanner import Scanner

MAX_DICE = 1_000
MAX_DEPTH = 20
MAX_PLACES = 6

END = re.compile(r" *$")
PLUS = re.compile(r" *\+")
FUNCTION = r"(?:floor|ceil|round|abs|min|max) *\("
_ADDING = re.compile(rf" *([-+])| +(plus|minus) *(?=[-(.0-9]|d[0-9%]|{FUNCTION})")
_SCALING = re.compile(r" *([*/])")
_MINUS = re.compile(r" *-")
_NUMBER = re.compile(r" *(?P<number>(?=\.?[0-9])(?P<whole>[0-9]+)?(?:\.(?P<places>[0-9]+))?)")
_OPENING = re.compile(r" *(?P<function>floor|ceil|round|abs|min|max|) *\(")
_CLOSING = re.compile(r" *\)")
_COMMA = re.compile(r" *,")
_DICE_NEXT = re.compile(r"d[0-9%f]")
_NOTE = re.compile(r" *\[(?P<note>[^\[\]]+)\]")
_WORDS = re.compile(rf"(?!d[0-9%]|df\b|{FUNCTION})[^\W\d][\w']*(?: +[\w']+)*")
_QUOTED = re.compile(r'"([^"]+)"')
_WORD = re.compile(r"[\w']+")
_SIGNS = {"plus": "+", "minus": "-"}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which a formula's names are compared."""
    return " ".join(Scanner(name).text.replace("_", " ").replace('"', "'").split())


class SumParser(Scanner, ABC):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.depth = 0
        self.may_have_notes = "[" in self.text or "(" in self.text

    @abstractmethod
    def named(self) -> Node | None:
        """The name that comes next, if one does."""

    @abstractmethod
    def dice_term(self, pool: DicePool, count: Node | None, at: int) -> Node:
        """`count` is the bracket before the dice, as in (1+2)d6."""

    @abstractmethod
    def check_divisor(self, node: Node, at: int) -> None: ...

    def inside_brackets(self) -> Node:
        return self.sum()

    def starts_a_label(self) -> bool:
        """Whether the dash that comes next is not a minus."""
        return False

    def sum(self) -> Node:
        first, rest = self.product(), []
        while (sign := self.peek(_ADDING)) and not (sign[1] == "-" and self.starts_a_label()):
            self.at = sign.end()
            rest.append((sign[1] or _SIGNS[sign[2]], self.product()))
        return Operations(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first, rest = self.term(), []
        while sign := self.take(_SCALING):
            start, node = self.next_word_at(), self.term()
            if sign[1] == "/":
                self.check_divisor(node, start)
            rest.append((sign[1], node))
        return Operations(first, tuple(rest)) if rest else first

    def term(self) -> Node:
        negative, node = self.take(_MINUS), self.unsigned_term()
        if self.may_have_notes and (note := self.note()):
            node = Noted(node.inner, f"{node.note} {note}") if isinstance(node, Noted) else Noted(node, note)
        return Negative(node) if negative else node

    def note(self) -> str:
        match = self.take(_NOTE)
        return self.words(*match.span("note")) if match else ""

    def unsigned_term(self) -> Node:
        start = self.at
        if node := self.named():
            return node
        if pool := read_pool(self):
            return self.dice_term(pool, None, start)
        if number := self.take(_NUMBER):
            return self.constant(number)
        if not (opening := self.take(_OPENING)):
            raise self.no_term()
        call = self.call(opening["function"], opening.end() - 1)
        if self.peek(_DICE_NEXT) and (pool := read_pool(self, MAX_DICE)):
            return self.dice_term(pool, call, start)
        return call

    def no_term(self) -> Exception:
        return missing_term(self)

    def constant(self, match: re.Match[str]) -> Constant:
        whole = self.whole(match, "whole") if match["whole"] else 0
        if not match["places"]:
            return Constant(whole)
        if len(match["places"]) > MAX_PLACES:
            raise self.error(f"A number can have {MAX_PLACES} decimal places at most.", match.start("number"))
        return Constant(Fraction(match["number"]))

    def call(self, function: str, at: int) -> Call:
        arguments = self.arguments(at)
        if function in ("min", "max"):
            if len(arguments) < 2:
                raise self.error(f"{function} needs two values or more, as in {function}(1, 1d6-2).", at)
        elif len(arguments) > 1:
            raise self.error("These brackets hold one sum, with no comma.", at)
        return Call(function, arguments)

    def arguments(self, at: int) -> tuple[Node, ...]:
        """What stands between the bracket just opened, at `at`, and its partner."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"Brackets can go {MAX_DEPTH} levels deep at most.", at)
        found = [self.inside_brackets()]
        while self.take(_COMMA):
            found.append(self.inside_brackets())
        if self.peek(END):
            raise self.error("This bracket is never closed.", at)
        if not self.take(_CLOSING):
            raise unexpected(self, "Close the bracket first.")
        self.depth -= 1
        return tuple(found)

    def find_name(self, known: Container[str], at: int) -> tuple[str, int] | None:
        """The longest known name that starts there, as its `name_key`, and where it ends."""
        if quoted := _QUOTED.match(self.text, at):
            key = name_key(quoted[1])
            return (key, quoted.end()) if key in known else None
        if words := _WORDS.match(self.text, at):
            for word in reversed(list(_WORD.finditer(self.text, at, words.end()))):
                key = " ".join(self.text[at : word.end()].replace("_", " ").split())
                if key in known:
                    return key, word.end()
        return None
