"""A coat of arms for whoever has no portrait, chosen by their name. Shapes are polygons in a 100 square."""

from functools import lru_cache
from hashlib import blake2b
from math import cos, radians, sin
from typing import NamedTuple

Point = tuple[float, float]
Polygon = list[Point]


def arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Polygon:
    """Clockwise from the top, in degrees."""
    angles = (radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * sin(angle), y - radius * cos(angle)) for angle in angles]


def star(x: float, y: float, outer: float, inner: float, points: int) -> Polygon:
    spokes = ((inner if step % 2 else outer, radians(180 * step / points)) for step in range(2 * points))
    return [(x + radius * sin(angle), y - radius * cos(angle)) for radius, angle in spokes]


def polygon(text: str) -> Polygon:
    return [(float(x), float(y)) for x, y in (point.split(",") for point in text.split())]


def mirrored(text: str) -> Polygon:
    """The right half of something that is the same on both sides."""
    half = polygon(text)
    return half + [(100 - x, y) for x, y in reversed(half)]


FIELDS = [
    ("#a3302a", "#7d2020"),
    ("#c4621d", "#9a4715"),
    ("#9c7a14", "#775a0e"),
    ("#5f8226", "#45621c"),
    ("#22794a", "#175a37"),
    ("#14817f", "#0d5f61"),
    ("#1f78ad", "#175884"),
    ("#2f4fa8", "#223a80"),
    ("#6543ab", "#4a3083"),
    ("#923a97", "#6d2a73"),
    ("#b93a6e", "#8e2853"),
    ("#566270", "#3c4652"),
    ("#7a5236", "#593a26"),
    ("#2c2a38", "#17161f"),
]
METALS = ["#ffe08f", "#fbf6ea"]
DIVISIONS = [
    polygon("50,0 100,0 100,100 50,100"),
    polygon("0,100 100,0 100,100"),
    polygon("0,0 100,100 0,100"),
    polygon("0,100 0,80 50,40 100,80 100,100"),
    polygon("0,0 50,0 50,100 100,100 100,50 0,50"),
    polygon("0,0 100,100 100,0 0,100"),
    polygon("50,0 100,50 50,100 0,50"),
    star(50, 50, 70, 36, 12),
]
CHARGES = {
    "star": [star(50, 53, 33, 13, 5)],
    "compass": [star(50, 50, 36, 8, 4), polygon("50,44 68,32 56,50 68,68 50,56 32,68 44,50 32,32")],
    "sun": [star(50, 50, 33, 20, 12)],
    "moon": [arc(50, 50, 29, 100, 350) + arc(61, 39, 23.5, 317, 133), star(63, 38, 10, 3.5, 4)],
    "sword": [mirrored("50,12 56,22 55,61 68,59 68,67 53,68 53,79 57,83 50,89")],
    "tower": [mirrored("54,22 54,29 61,29 61,22 70,22 70,38 64,43 66,72 72,79 56,79 56,65 50,59")],
    "crown": [mirrored("50,24 61,48 79,32 73,64"), mirrored("73,68 73,75")],
    "bolt": [polygon("59,14 29,55 47,55 40,86 72,42 53,42")],
    "pine": [mirrored("50,15 65,38 58,38 72,56 63,56 78,74 54,74 54,85")],
    "flame": [
        polygon("52,15 56,30 66,42 71,54") + arc(50, 61, 22, 90, 270) + polygon("30,50 36,39 41,48 43,30")
    ],
    "hourglass": [mirrored("71,20 71,26 66,26 65,36 53,50 65,64 66,74 71,74 71,80")],
    "gem": [
        mirrored("66,27 79,42"),
        polygon("21,46 38,46 47,77"),
        polygon("79,46 62,46 53,77"),
        mirrored("58,46 50,79"),
    ],
    "bird": [mirrored("50,24 55,30 55,41 66,32 86,25 79,39 71,50 56,58 55,64 63,78 50,73")],
    "fox": [mirrored("50,36 59,36 75,20 76,46 81,56 63,67 50,82")],
    "cup": [mirrored("72,22 70,40 63,50 54,55 53,69 66,76 66,80")],
    "peaks": [polygon("16,73 41,27 55,52 64,40 84,73"), arc(70, 27, 6)],
    "arrow": [mirrored("50,13 66,38 53,34 53,62 63,72 63,86 50,76")],
    "drop": [[(50, 16), *arc(50, 60, 22, 60, 300)]],
}


class Emblem(NamedTuple):
    field: str
    layers: list[tuple[str, Polygon]]  # colour and shape, from the back

    @property
    def svg_layers(self) -> list[tuple[str, str]]:
        return [(colour, " ".join(f"{x:.3g},{y:.3g}" for x, y in shape)) for colour, shape in self.layers]


@lru_cache(maxsize=1024)
def emblem_of(name: str) -> Emblem:
    lots = blake2b(name.encode(), digest_size=5).digest()
    field, shade = FIELDS[lots[0] % len(FIELDS)]
    if lots[4] % 2:  # half of them have a second colour
        shade = FIELDS[lots[4] // 2 % len(FIELDS)][1]
    charge, metal = list(CHARGES.values())[lots[1] % len(CHARGES)], METALS[lots[2] % len(METALS)]
    return Emblem(
        field, [(shade, DIVISIONS[lots[3] % len(DIVISIONS)]), *((metal, shape) for shape in charge)]
    )
