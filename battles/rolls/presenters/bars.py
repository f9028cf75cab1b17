"""The bars of a chart, as figures for an SVG."""

from dataclasses import dataclass

FAINT = 1e-4  # A chance too small to print or to draw.


@dataclass(frozen=True, slots=True)
class Bar:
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
