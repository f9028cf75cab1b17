"""The grammar of a roll. Every limit is checked here, so that no refusal depends on a die.

notation = [label] part {(";" | ",") part} [label]
part     = [number "#"] sum ["adv" | "dis"] [goal | bands]
goal     = ("vs" | ">=" | "<=" | "=") number
bands    = "{" words {";" number ":" words} "}"
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from pbpsite.dice.expressions import (
    Band,
    Condition,
    Constant,
    DicePool,
    Expression,
    Keep,
    Node,
    Notation,
    Noted,
    Part,
    evaluate,
)
from pbpsite.dice.grammar.hints import unexpected
from pbpsite.dice.grammar.labels import ORDINAL, label_between, unwrapped
from pbpsite.dice.grammar.modifiers import pool_problem
from pbpsite.dice.grammar.reach import MAX_RESULT, within_reach
from pbpsite.dice.grammar.scanner import MAX_LENGTH, NotationError
from pbpsite.dice.grammar.sums import END, FUNCTION, MAX_DICE, PLUS, SumParser, name_key
from pbpsite.dice.numbers import Number

__all__ = ["Expression", "Notation", "NotationError", "parse", "parse_amount"]

MAX_REPEATS = 100

_TERM = rf"(?!{ORDINAL})[-(]*(?:\.?[0-9]|d[0-9%]|df\b|{FUNCTION})"
_WORD = rf"(?:{ORDINAL}|(?!{_TERM})(?:[^-+*/()<>=!#;,.%^:{{\d ]|\.(?!\d)|\([^\W\d]))"
_STARTS_A_TERM = re.compile(rf" *\+? *(?:[-(] *)*{_TERM}")
_DICE = re.compile(r"(?<![^\W\d])d(?:[0-9%]|f\b)")
_WORD_START = re.compile(r"(?<=[ :])(?!- )[^ :]")
_REPEATS = re.compile(r" *(?P<repeats>[0-9]+) *#")
_SEPARATOR = re.compile(r" *[;,]")
_EDGE = re.compile(
    r" *(?:(?P<edge>adv|dis)(?=$|[ ;,:]|[-+*/] *[0-9])"
    r"|(?:with )?(?P<word>adv|dis(?=ad))(?:adv)?antage(?= *(?:$|[;,:#]|vs\b)))"
)
_GOAL = re.compile(
    r"(?: +vs\.? *(?:dc|ac|tn)? *(?P<after>[<>]=|=)?| *(?P<sign>[<>]=|=)) *(?P<number>-?[0-9]+)(?![\w%]|\.\d)"
)
_BANDS = re.compile(r" *\{(?P<lowest>[^{};:]*)(?P<rest>(?:; *-?[0-9]+ *:[^{};:]*)+)\}")
_BAND = re.compile(r"; *(?P<number>-?[0-9]+) *:(?P<words>[^{};:]*)")
_NOTE = re.compile(r"(?P<gap> *)(?:\[(?P<square>[^\[\]]+)\]|\((?=[^\W\d])(?P<round>[^()\[\]]+)\))")
_GOES_ON = re.compile(r" *(?:[-+*/;,){<>=]|(?:plus|minus|vs|adv|dis)\b)")
_DASH = re.compile(rf" +- +(?={_WORD})")
_LABEL = re.compile(rf"(?: *[:#] *(?=[^ ])| +- +(?={_WORD})| +(?={_WORD}))")


def parse(text: str, names: Mapping[str, Number] | None = None) -> Notation:
    """One or more rolls and their label. Raises NotationError.

    Each of `names` may be used as a number. It is understood as its value with a note, such as 3[Str],
    so what was understood can be rolled again without them.
    """
    return _parse(text, tuple(names.items()) if names else ())


@lru_cache(maxsize=256)
def _parse(text: str, names: tuple[tuple[str, Number], ...]) -> Notation:
    parser = _Parser(text, names)
    opening = parser.opening_label()
    parts = [parser.part()]
    while parser.take(_SEPARATOR):
        parts.append(parser.part())
    label = f"{opening} {parser.closing_label()}".strip()
    notation = Notation(tuple(parts), label, tuple(parser.used.items()))
    if (parser.used or len(text) > 100) and len(notation.understood) > MAX_LENGTH:  # a receipt is read again
        raise NotationError(f"Written out in full, that passes the limit of {MAX_LENGTH} characters.", 0)
    return notation


@lru_cache(maxsize=256)
def parse_amount(text: str) -> Expression:
    """One sum, with or without dice, such as a weapon's damage. Raises NotationError."""
    parser = _Parser(text, ())
    if parser.peek(END):
        raise NotationError("Type a number or dice, such as 12 or 2d6+3.", len(text))
    parser.take(PLUS)
    expression = parser.expression()
    if not parser.peek(END):
        raise parser.error("Give one number or sum, such as 2d6+3, and no more.", parser.next_word_at())
    parser.count_dice(expression.dice, 0)
    return expression


class _Parser(SumParser):
    def __init__(self, typed: str, names: tuple[tuple[str, Number], ...]) -> None:
        super().__init__(unwrapped(typed) if len(typed) <= MAX_LENGTH else typed)
        self.names = {name_key(label): (label, value) for label, value in names} if names else {}
        self.used: dict[str, Number] = {}
        self.dice = 0
        self.noted = False
        self.pools: list[DicePool] = []
        self.edge: Keep | None = None

    def opening_label(self) -> str:
        """The words before the first place from which a sum with dice can be read."""
        if self.peek(_STARTS_A_TERM) or not (dice := _DICE.search(self.text)):
            return ""
        first = self.next_word_at()
        starts = [word.start() for word in _WORD_START.finditer(self.text, first + 1, dice.end())]
        start = next(filter(self.reads_from, [first, *starts]), starts[-1] if starts else first)
        end = len(self.text[:start].rstrip(" :#-"))
        if start == first or self.text[:end].endswith(("+", "*", "/", "(", " plus", " minus")):
            return ""
        self.at = start
        return self.label(first, end)

    def reads_from(self, start: int) -> bool:
        trial = _Parser(self.typed, ())
        trial.names, trial.at = self.names, start
        try:
            trial.part()
        except NotationError:
            return False
        return True

    def closing_label(self) -> str:
        if self.peek(END):
            return ""
        if not self.take(_LABEL):
            raise unexpected(self)
        return self.label(self.at, len(self.text))

    def label(self, start: int, end: int) -> str:
        for sign in re.finditer(r"(?:[+*/]|\bplus\b|\bminus\b|-(?! )) *", self.text[start:end]):
            if found := self.find_name(self.names, start + sign.end()):
                why = f"{self.names[found[0]][0]} would be part of the label. Move it into the roll."
                raise self.error(why, start + sign.start())
        return label_between(self, start, end)

    def part(self) -> Part:
        start = self.next_word_at()
        repeats = int(match["repeats"]) if (match := self.take(_REPEATS)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise self.error(f"A roll can be repeated from 1 to {MAX_REPEATS} times.", start)
        expression = self.expression()
        if not expression.pools:
            if not (self.peek(END) or self.peek(_SEPARATOR) or self.peek(_LABEL)):
                raise unexpected(self)
            raise self.error("Each roll needs dice, written without spaces, as in 2d6.", start)
        self.count_dice(repeats * expression.dice, start)
        if self.at == len(self.text):
            return Part(expression, repeats)
        if goal := self.take(_GOAL):
            sign = goal["sign"] or goal["after"] or ">="
            return Part(expression, repeats, Condition(sign, self.whole(goal, "number")))
        return Part(expression, repeats, None, self.bands())

    def bands(self) -> tuple[Band, ...]:
        if not (match := self.take(_BANDS)):
            return ()
        bands = [Band(None, self.words(*match.span("lowest")))]
        for band in _BAND.finditer(self.text, *match.span("rest")):
            least, before = self.whole(band, "number"), bands[-1].least
            if before is not None and least <= before:
                raise self.error("Give the outcomes from the lowest total up.", band.start("number"))
            bands.append(Band(least, self.words(*band.span("words"))))
        return tuple(bands)

    def count_dice(self, dice: int, at: int) -> None:
        self.dice += dice
        if self.dice > MAX_DICE:
            raise self.error(f"That is too many dice: the limit is {MAX_DICE:,} in all.", at)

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
        group = "edge" if edge["edge"] else "word"
        if [(pool.count, pool.keep) for pool in self.pools if pool.sides == 20] != [(1, None)]:
            hint = f"{edge[group]} needs exactly one d20. For other dice, write 2d6kh1 or 2d6kl1."
            raise self.error(hint, edge.start(group))
        if self.peek(_EDGE):
            raise self.error("Give adv or dis once only.", self.next_word_at())
        self.at, self.pools, self.edge = start, [], Keep("kh" if edge[group] == "adv" else "kl", 1)
        tree = self.sum()
        self.at, self.edge = edge.end(), None
        return tree

    def starts_a_label(self) -> bool:
        if not (dash := self.peek(_DASH)):
            return False
        if found := self.find_name(self.names, dash.end()):
            name = self.names[found[0]][0]
            hint = f"Write -{name} with no space to subtract it, or : {name} to make it the label."
            raise self.error(hint, self.next_word_at())
        return True

    def note(self) -> str:
        if not (match := self.peek(_NOTE)):
            return ""
        if match["gap"] and not (self.noted or self.edge or _GOES_ON.match(self.text, match.end())):
            return ""  # A lone remark at the end says what the whole roll is for.
        start, end = match.span("square" if match["square"] else "round")
        if match["round"] and self.reads_from(start):
            return ""
        self.at, self.noted = match.end(), True
        return label_between(self, start, end)

    def named(self) -> Node | None:
        if not self.names or not (found := self.find_name(self.names, self.next_word_at())):
            return None
        (label, value), self.at = self.names[found[0]], found[1]
        self.used[label] = value
        return Noted.number(value, label)

    def dice_term(self, pool: DicePool, count: Node | None, at: int) -> Node:
        if count is not None:
            number = self.fixed_value(count, "The number of dice cannot itself be rolled.", at)
            if number.denominator != 1 or number < 1:
                raise self.error("The number of dice must be a whole number, and at least 1.", at)
            pool = replace(pool, count=int(number))
            if problem := pool_problem(pool):
                raise self.error(problem, at)
        if self.edge and pool.sides == 20:
            pool = replace(pool, count=2, keep=self.edge)
        self.pools.append(pool)
        return pool

    def check_divisor(self, node: Node, at: int) -> None:
        if node == Constant(0) or self.fixed_value(node, "You cannot divide by dice.", at) == 0:
            raise self.error("You cannot divide by 0.", at)

    def fixed_value(self, node: Node, otherwise: str, at: int) -> Number:
        def refuse_dice(_: DicePool) -> int:
            raise self.error(otherwise, at)

        return evaluate(node, refuse_dice)
