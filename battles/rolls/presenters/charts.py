"""Bar charts: the odds of some notation, and how often each face has come up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from battles.rolls.services.streams import COUNTED_SIDES, Counts
from pbpsite.dice.chances.fairness import Fit, fit
from pbpsite.dice.numbers import number_text
from pbpsite.dice.odds import odds_of

FAINT = 1e-4  # A chance too small to print or to draw.
MOST_BARS = 100
UNUSUAL = 0.01


@dataclass(frozen=True, slots=True)
class ChartBar:
    label: str
    value: str
    height: float  # Out of 100.
    more: str = ""

    @property
    def top(self) -> float:
        return round(100 - self.height, 1)


def percent(chance: float, *, certain: bool) -> str:
    """Only the caller knows a certainty, since a float cannot tell one from a near miss."""
    if chance < FAINT:
        return "under 0.01%"
    if chance > 1 - FAINT and not certain:
        return "over 99.99%"
    return f"{100 * chance:.2f}".rstrip("0").rstrip(".") + "%"


@dataclass(frozen=True)
class Distribution:
    bars: list[ChartBar]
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
        bars.append(ChartBar(label, value, round(100 * share / tallest, 1), more))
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


@dataclass(frozen=True)
class Faces:
    sides: int
    rolled: int
    bars: list[ChartBar]
    expected: float
    expected_top: float
    fit: Fit | None

    @property
    def chance(self) -> str:
        return percent(self.fit.p_value, certain=self.fit.p_value == 1) if self.fit else ""

    @property
    def unusual(self) -> bool:
        return self.fit is not None and self.fit.p_value < UNUSUAL


def faces(streams: Sequence[Counts]) -> list[Faces]:
    """One chart for each kind of die that has been rolled, commonest first."""
    charts = []
    for sides in COUNTED_SIDES:
        tallies = [counts[str(sides)] for counts in streams if str(sides) in counts]
        if counts := [sum(column) for column in zip(*tallies, strict=True)]:
            scale, expected = 100 / max(counts), sum(counts) / sides
            bars = [ChartBar(str(face), f"{n:,}", round(n * scale, 1)) for face, n in enumerate(counts, 1)]
            charts.append(
                Faces(sides, sum(counts), bars, expected, round(100 - expected * scale, 1), fit(counts))
            )
    return sorted(charts, key=lambda chart: -chart.rolled)
