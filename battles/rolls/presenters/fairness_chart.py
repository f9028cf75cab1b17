"""How often each face has come up, as a chart with a test of fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.rolls.presenters.bars import Bar, percent
from battles.rolls.services.faces import COUNTED_SIDES, Counts
from pbpsite.dice.chances.fairness import Fit, fit

UNUSUAL = 0.01


@dataclass(frozen=True)
class Faces:
    sides: int
    rolled: int
    bars: list[Bar]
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
            bars = [Bar(str(face), f"{n:,}", round(n * scale, 1)) for face, n in enumerate(counts, 1)]
            charts.append(
                Faces(sides, sum(counts), bars, expected, round(100 - expected * scale, 1), fit(counts))
            )
    return sorted(charts, key=lambda chart: -chart.rolled)
