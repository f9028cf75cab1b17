"""Laying out a battlefield that is a line. Positions across are percentages, so that text never shrinks."""

from dataclasses import dataclass

from pbpsite.rules.display import Stride, Track

ROW = 20  # pixels
LETTER = 2.6  # per cent of a phone's width
STYLES = 6
TICKS = 4


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    anchor: str
    y: int = 0
    style: int = 0


@dataclass(frozen=True)
class Band:
    x: float
    width: float


@dataclass(frozen=True)
class Picture:
    pins: list[Label]
    ticks: list[Label]
    bands: list[Band]
    ground: int
    height: int
    caption: str
    description: str
    stride: Stride | None
    way: Band | None  # the stride, as drawn


def picture_of(track: Track, stride: Stride | None = None) -> Picture:
    """With a `stride`, a tap on the picture fills in the form's destination."""

    def across(position: float) -> float:
        return round(2 + 96 * min(max(position / max(1, track.length), 0), 1), 1)

    def band(start: int, end: int) -> Band:
        return Band(across(start), round(across(end) - across(start), 1))

    markers = [marker for marker in track.markers if not marker.out]
    sides = list(dict.fromkeys(marker.side for marker in track.markers))
    texts = [f"{marker.name} {marker.position}" for marker in markers]
    xs = [across(marker.position) for marker in markers]
    rows = _rows(texts, xs)
    ground = (max(rows, default=0) + 1) * ROW + 12
    positions = sorted({track.length * step // TICKS for step in range(TICKS + 1)})
    return Picture(
        pins=[
            Label(text, x, _anchor(x), ground - 14 - row * ROW, sides.index(marker.side) % STYLES)
            for marker, text, x, row in zip(markers, texts, xs, rows, strict=True)
        ],
        ticks=[Label(f"{at} {track.unit}", across(at), _anchor(across(at))) for at in positions],
        bands=[band(each.start, each.end) for each in track.reaches],
        ground=ground,
        height=ground + 24,
        caption="; ".join(each.label for each in track.reaches),
        description=", ".join(f"{marker.name} at {marker.position} {track.unit}" for marker in markers),
        stride=stride,
        way=band(stride.start, stride.end) if stride and stride.start < stride.end else None,
    )


def _anchor(x: float) -> str:
    return "start" if x < 20 else "end" if x > 80 else "middle"


def _rows(texts: list[str], xs: list[float]) -> list[int]:
    """For each label, the lowest row in which it touches no other."""
    placed: list[tuple[int, float, float]] = []
    for text, x in zip(texts, xs, strict=True):
        width = LETTER * (len(text) + 1)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[_anchor(x)]
        taken = {row for row, start, end in placed if start < left + width and left < end}
        placed.append((min(set(range(len(taken) + 1)) - taken), left, left + width))
    return [row for row, _, _ in placed]
