"""The chance of each total of some notation, as a chart."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from battles.rolls.presenters.bars import FAINT, Bar, percent
from pbpsite.dice.numbers import number_text
from pbpsite.dice.odds import odds_of

MOST_BARS = 100


@dataclass(frozen=True)
class Distribution:
    bars: list[Bar]
    lowest: str
    highest: str
    mean: str
    note: str


@lru_cache(maxsize=128)
def distribution(understood: str, steps: int) -> Distribution:
    """Raises NoOdds. Neighbouring totals share a bar when there are too many for one each."""
    odds = odds_of(understood, steps)
    totals, chances = list(odds.chances), [float(chance) for chance in odds.chances.values()]
    first, last = 0, len(totals)
    if len(totals) > MOST_BARS // 2:
        first, last = _tail(chances), last - _tail(reversed(chances))
    step = -(-(last - first) // MOST_BARS)
    spans = [(start, min(start + step, last)) for start in range(first, last, step)]
    shares = [sum(chances[start:stop]) for start, stop in spans]
    tallest, at_least, bars = max(shares), sum(chances[first:]), []
    for (start, stop), share in zip(spans, shares, strict=True):
        label = " to ".join(dict.fromkeys(number_text(totals[index]) for index in (start, stop - 1)))
        value, more = percent(share, certain=len(totals) == 1), percent(at_least, certain=start == 0)
        bars.append(Bar(label, value, round(100 * share / tallest, 1), more))
        at_least -= share
    mean = f"{float(odds.mean):,.2f}".rstrip("0").rstrip(".")
    return Distribution(bars, number_text(totals[0]), number_text(totals[-1]), mean, odds.note)


def _tail(chances: Iterable[float]) -> int:
    """How many totals at this end are, together, too unlikely to draw."""
    weight = 0.0
    for count, chance in enumerate(chances):
        if (weight := weight + chance) >= FAINT:
            return count
    return 0
