"""Portraits: a head and shoulders, with something on top."""

from typing import NamedTuple

from pbpsite.appearance.emblems import arc, mirrored, polygon
from pbpsite.site.demo_art.sketch import Sketch

FAIR, TAN, BROWN, DARK = "#f6d3b8", "#dfa878", "#b37549", "#7d4b2f"
INK, SHADOW, TRIM = "#2a1c22", "#2a1c2230", "#f3cf72"


class Face(NamedTuple):
    skin: str
    hair: str
    clothes: str
    wears: str  # any of: long, buns, beard, bald, hood, helm, hat, wrap, goggles


def portrait(face: Face, sky: tuple[str, str, str]) -> Sketch:
    sketch, wears = Sketch(320, 320, sky), face.wears.split()
    sketch.oval("#ffffff26", 50, 47, 41)
    if "hood" in wears:
        sketch.shape(face.clothes, mirrored("50,10 64,17 74,32 78,52 75,70 62,82"))
        sketch.oval("#00000080", 50, 50, 21.5, 26)
    if "long" in wears:
        sketch.shape(face.hair, [*arc(50, 43, 23, -90, 90), (77, 84), (23, 84)])
    if "buns" in wears:
        for x in (30, 70):
            sketch.oval(face.hair, x, 27, 9)
    sketch.oval(face.clothes, 50, 104, 38, 29)
    sketch.shape(TRIM, mirrored("62,76 50,95"))
    for colour in (face.skin, SHADOW):
        sketch.shape(colour, mirrored("57,62 58,77 50,89"))
    _head(sketch, face, wears)
    _headgear(sketch, face, wears)
    return sketch


def _head(sketch: Sketch, face: Face, wears: list[str]) -> None:
    sketch.oval(face.skin, 50, 51, 20, 4.5)
    sketch.oval(face.skin, 50, 49, 17.5, 21.5)
    if "beard" in wears:
        sketch.shape(face.hair, mirrored("50,57 58,58 65,54 67.5,48 67,62 60,73 50,79"))
    for x in (42.5, 57.5):
        sketch.oval("#e0605030", x + (x - 50) / 2, 56, 3.6, 2.2)
        sketch.oval(INK, x, 50, 1.9, 2.5)
        sketch.oval("#ffffff", x + 0.6, 49.1, 0.65)
        sketch.line(face.hair, 1.4, arc(x, 52, 7.5, -28, 28))
    sketch.shape(SHADOW, polygon("50,50 52.5,57 49,57.5"))
    sketch.line("#8c3b36", 1.2, arc(50, 55, 7.5, 148, 212))
    if "bald" not in wears:
        sketch.shape(face.hair, [*arc(50, 43, 20, -105, 105), *polygon("65,41 58,33 52,38 43,41 35,42")])


def _headgear(sketch: Sketch, face: Face, wears: list[str]) -> None:
    if "helm" in wears:
        sketch.shape("#b4bfc9", arc(50, 41, 21.5, -90, 90))
        sketch.shape("#7d8b99", mirrored("50,15 52.5,20 52.5,37 73,37 73,43 52,43 51.5,54"))
    if "hat" in wears:
        sketch.oval(face.clothes, 50, 32, 33, 6)
        sketch.shape(face.clothes, polygon("33,31 42,12 56,3 70,9 60,12 67,31"))
        sketch.shape(TRIM, polygon("35,26 65.3,26 66.7,30 33.4,30"))
    if "wrap" in wears:
        sketch.shape(face.clothes, [*arc(50, 38, 23, -105, 105), (50, 34)])
        for way in (1, -1):
            for drop in (0, 8):
                sketch.line("#ffffff50", 1, [(50 + way * 21, 31 + drop), (50 - way * drop, 18 + drop)])
        sketch.oval(TRIM, 50, 31, 3)
    if "goggles" in wears:
        sketch.line(INK, 3, [(31, 33), (69, 33)])
        for x in (42, 58):
            sketch.oval(TRIM, x, 32, 6.5)
            sketch.oval("#7fe3f2", x, 32, 4.6)
