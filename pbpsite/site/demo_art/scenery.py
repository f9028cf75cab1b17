"""Banners, which are 400 units wide, and logos."""

from collections.abc import Callable
from math import cos, sin
from random import Random

from pbpsite.appearance.emblems import CHARGES, Polygon, arc, mirrored, polygon, star
from pbpsite.site.demo_art.sketch import Sketch, placed

BANNER = (1400, 350)
PINE = mirrored("50,0 62,30 56,30 70,58 61,58 78,88 53,88 53,100")
TOWER = mirrored("50,0 64,18 60,18 60,32 65,32 65,38 59,43 63,100")
DOME = [
    *arc(50, 46, 25, -110, -10),
    (50, 4),
    *arc(50, 46, 25, 10, 110),
    (78, 55),
    (78, 100),
    (22, 100),
    (22, 55),
]
SHIP = polygon("0,60 18,66 30,48 44,66 74,68 100,80 70,88 40,88 24,100 20,86 2,86 10,76")
CAMEL = polygon(
    "14,100 15,60 20,44 34,26 46,40 58,50 68,48 72,26 80,20 94,28 92,34 81,33 78,56 62,68 "
    "64,100 59,100 54,72 28,70 21,80 19,100"
)


def marches() -> Sketch:
    sketch, chance = Sketch(*BANNER, ("#0a2230", "#2b6463", "#d8c987")), Random(4)  # noqa: S311
    _stars(sketch, chance, 110, 45)
    sketch.glow("#cfe9d2", 258, 27, 42)
    sketch.oval("#f6f2d6", 258, 27, 10)
    _land(sketch, "#3b706a", lambda x: 62 - 15 * abs(sin(x / 43)) - 5 * abs(sin(x / 13)))
    for colour, level, size, towers in (
        ("#26564f", 66, 11, (62, 300)),
        ("#173f38", 77, 15, (132, 362)),
        ("#0b2620", 92, 24, (212,)),
    ):
        ground = _wave(level, 5, 30 + size)
        _land(sketch, colour, ground)
        for x in (chance.uniform(0, 400) for _ in range(70)):
            if all(abs(x - tower) > size for tower in towers):
                sketch.shape(colour, placed(PINE, x, ground(x) + 2, size * chance.uniform(0.6, 1.1)))
        for x in towers:
            height, foot = size * 2.6, ground(x) + 2
            sketch.shape(colour, placed(TOWER, x, foot, height))
            sketch.glow("#ffb63d", x, foot - height * 0.75, size * 1.3)
            sketch.shape("#ffe9a8", placed(mirrored("57,19 57,31"), x, foot, height))
    return sketch


def starwake() -> Sketch:
    sketch, chance = Sketch(*BANNER, ("#0b0a30", "#25196b", "#4b2592")), Random(7)  # noqa: S311
    for colour, x, y, radius in (("#d6409f", 95, 62, 85), ("#1fb6d9", 215, 40, 80), ("#8b5cf6", 350, 60, 80)):
        sketch.glow(colour, x, y, radius)
    _stars(sketch, chance, 240, 100)
    for x, y in ((40, 22), (128, 16), (232, 66), (372, 26), (168, 74)):
        sketch.shape("#ffffff", star(x, y, 3.6, 0.6, 4))
    ring = [(278 + 48 * cos(step / 10), 40 + 8 * sin(step / 10) - 10 * cos(step / 10)) for step in range(64)]
    sketch.line("#a5f3fc", 2, ring)
    sketch.oval("#e2558f", 278, 40, 25)
    sketch.oval("#ff9e8a", 276, 37.5, 21.5)
    sketch.oval("#ffc9a3", 272, 33, 14)
    sketch.line("#a5f3fc", 2, ring[:32])
    sketch.oval("#3aa7d1", 74, 36, 8)
    sketch.oval("#8be4f0", 73, 35, 6.4)
    for x, y, size in ((206, 48, 28), (168, 33, 14), (156, 61, 16)):
        level = y - size * 0.24
        sketch.shape(
            "#7df0ff70",
            [(x - size / 3, level - size / 14), (x - size * 4.5, level), (x - size / 3, level + size / 14)],
        )
        sketch.shape("#f4f6ff", placed(SHIP, x, y, size))
        sketch.shape("#d6409f", placed(polygon("54,70 72,71 84,77 56,77"), x, y, size))
    sketch.oval("#6ee7f9", 200, 700, 621)
    sketch.oval("#17124d", 200, 700.8, 621)
    return sketch


def dunes() -> Sketch:
    sketch = Sketch(*BANNER, ("#c94f6d", "#fbb36b", "#ffe9b0"))
    sketch.glow("#fff3c4", 236, 46, 70)
    sketch.oval("#fff6d8", 236, 46, 21)
    for x, size in ((262, 18), (276, 26), (292, 40), (309, 24), (323, 16)):
        sketch.shape("#c9665c", placed(DOME, x, 66, size))
    for x in (268, 284, 302, 318):
        sketch.shape("#c9665c", placed(mirrored("50,0 55,14 53,16 54,100"), x, 66, 30 + x % 13))
    for x, y in ((118, 24), (129, 18), (137, 28)):
        sketch.line(
            "#7a2f45",
            0.6,
            [(x - 3.5, y - 1), (x - 1.5, y - 1.2), (x, y), (x + 1.5, y - 1.2), (x + 3.5, y - 1)],
        )
    _land(sketch, "#eea050", _wave(63, 4, 36))
    road = _wave(70, 5, 47)
    _land(sketch, "#d9773a", road)
    for x in (140, 159, 178, 197):
        sketch.shape("#5c2427", placed(CAMEL, x, road(x) + 1, 17))
    _land(sketch, "#ad4d2e", _wave(81, 7, 41))
    _land(sketch, "#71301f", _wave(93, 5, 55))
    return sketch


def logo(ground: str, rim: str, charge: str, outline: Polygon) -> Sketch:
    sketch = Sketch(256, 256)
    for colour, size in ((rim, 100), (ground, 93), (rim, 84), (ground, 81)):
        sketch.shape(colour, placed(outline, 50, 50 + size / 2, size))
    sketch.shape(rim, *(placed(shape, 50, 88, 78) for shape in CHARGES[charge]))
    return sketch


def _wave(level: float, swell: float, length: float) -> Callable[[float], float]:
    return lambda x: level + swell * sin(x / length + level) + swell / 3 * sin(x / length * 2.3)


def _land(sketch: Sketch, colour: str, ground: Callable[[float], float]) -> None:
    sketch.shape(colour, [(0, 100), *((x, ground(x)) for x in range(401)), (400, 100)])


def _stars(sketch: Sketch, chance: Random, count: int, lowest: int) -> None:
    for _ in range(count):
        colour = f"#ffffff{chance.randrange(70, 256):02x}"
        sketch.oval(colour, chance.uniform(0, 400), chance.uniform(0, lowest), chance.uniform(0.15, 0.45))
