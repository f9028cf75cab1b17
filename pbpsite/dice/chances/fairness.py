"""Pearson's chi-square test of whether the faces of a die come up equally often."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

MIN_EXPECTED = 5  # With fewer rolls for each face, the test's p-value cannot be trusted.


@dataclass(frozen=True, slots=True)
class Fit:
    statistic: float
    freedom: int
    expected: float
    p_value: float
    """How often a fair die would look at least this uneven."""


def fit(counts: Sequence[int]) -> Fit | None:
    """`counts` has one number for every face, zeros included. None means too few rolls to say."""
    if len(counts) < 2 or (expected := sum(counts) / len(counts)) < MIN_EXPECTED:
        return None
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    freedom = len(counts) - 1
    return Fit(statistic, freedom, expected, chi_square_tail(statistic, freedom))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The upper tail, which is a finite sum when the degrees of freedom are whole."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + (math.erfc(math.sqrt(half)) if odd else 0))
