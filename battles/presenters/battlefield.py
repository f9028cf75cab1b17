"""Laying out a battlefield that is a line. Positions across are percentages, so that text never shrinks."""

from dataclasses import dataclass

from pbpsite.rules.battle.sides import grouped
from pbpsite.rules.descriptions.display import Marker, Stride, Track

ROW = 17  # pixels
LETTER = 2.6  # per cent of a phone's width
COLOURS = 6  # of battle.css
TICKS = 4


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    anchor: str
    y: int = 0
    colour: int = 0
    acting: bool = False


@dataclass(frozen=True)
class Zone:
    x: float
    width: float


@dataclass(frozen=True)
class FieldPicture:
    pins: list[Label]
    ticks: list[Label]
    bands: list[tuple[str, Zone]]
    ground: int
    height: int
    description: str
    stride: Stride | None
    way: Zone | None  # the stride, as drawn


def picture_of(track: Track, stride: Stride | None = None) -> FieldPicture:
    """With a `stride`, a tap on the picture fills in the form's destination."""

    def across(position: float) -> float:
        return round(2 + 96 * min(max(position / max(1, track.length), 0), 1), 1)

    def band(start: int, end: int) -> Zone:
        return Zone(across(start), round(across(end) - across(start), 1))

    spots: dict[tuple[int, str], list[Marker]] = {}
    markers = [marker for marker in track.markers if not marker.out]
    for marker in markers:
        spots.setdefault((marker.position, marker.side), []).append(marker)
    sides = list(grouped(track.markers))
    texts = [f"{_names(here)} ({position})" for (position, _), here in spots.items()]
    xs = [across(position) for position, _ in spots]
    flags = [_flag(text, x) for text, x in zip(texts, xs, strict=True)]
    rows = _rows(flags)
    ground = (max(rows, default=0) + 1) * ROW + 12
    positions = sorted({track.length * step // TICKS for step in range(TICKS + 1)})
    return FieldPicture(
        pins=[
            Label(
                text,
                x,
                "start" if flag.x == x else "end",
                ground - 14 - row * ROW,
                sides.index(here[0].side) % COLOURS,
                any(marker.acting for marker in here),
            )
            for here, text, x, flag, row in zip(spots.values(), texts, xs, flags, rows, strict=True)
        ],
        ticks=[Label(f"{at} {track.unit}", across(at), _anchor(across(at))) for at in positions],
        bands=[(each.label, band(each.start, each.end)) for each in track.reaches],
        ground=ground,
        height=ground + 24,
        description=", ".join(f"{marker.name} at {marker.position} {track.unit}" for marker in markers),
        stride=stride,
        way=band(stride.start, stride.end) if stride and stride.start < stride.end else None,
    )


def _names(here: list[Marker]) -> str:
    """Allies on one spot share a flag. A crowd's would not fit, so it names whoever acts."""
    first, *others = sorted(here, key=lambda marker: not marker.acting)
    if len(others) > 1:
        return f"{first.name} and {len(others)} more"
    return ", ".join(marker.name for marker in here)


def _anchor(x: float) -> str:
    return "start" if x < 10 else "end" if x > 90 else "middle"


def _flag(text: str, x: float) -> Zone:
    """A name flies to the right of its stalk, unless the picture ends first."""
    width = LETTER * (len(text) + 1)
    return Zone(x if x + width <= 100 else x - width, width)


def _rows(flags: list[Zone]) -> list[int]:
    """For each flag, the lowest row that is free. Going right to left, few stalks cross a name."""
    rows: dict[int, int] = {}
    for index, flag in sorted(enumerate(flags), key=lambda each: -each[1].x):
        taken = {row for other, row in rows.items() if flags[other].x < flag.x + flag.width}
        rows[index] = min(set(range(len(taken) + 1)) - taken)
    return [rows[index] for index in range(len(flags))]
