"""Parsing, rolling and wording dice, in turn with the d20 package."""

import os
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import d20

from pbpsite.dice.notation import _parse, parse
from pbpsite.dice.rolling import roll
from pbpsite.dice.sources import proof_dice
from pbpsite.dice.wording import roll_text

EXPRESSIONS = ("1d20+5", "4d6kh3", "2d20kh1+7", "100d6", "(2d6+3)*2")
ROUNDS, TIMES = 15, 300
SECRET, NONCE, ROLLER = os.urandom(32), os.urandom(16), d20.Roller()


def rows() -> Iterator[list[str]]:
    for text in EXPRESSIONS:
        yield [f"`{text}`", _compared(text, unseen=False), _compared(text, unseen=True)]


def _compared(text: str, *, unseen: bool) -> str:
    pairs = [[_microseconds(partial(side, text, unseen)) for side in (_ours, _theirs)] for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return f"**{median(b / a for a, b in pairs):.1f}×** ({ours:.0f} µs against {theirs:.0f})"


def _ours(text: str, unseen: bool) -> str:
    if unseen:
        _parse.cache_clear()
    return roll_text(roll(parse(text), proof_dice(SECRET, NONCE)))


def _theirs(text: str, unseen: bool) -> str:
    if unseen:
        ROLLER._parse_cache.clear()
    return str(ROLLER.roll(text))


def _microseconds(work: Callable[[], str]) -> float:
    return timeit.timeit(work, number=TIMES) / TIMES * 1e6
