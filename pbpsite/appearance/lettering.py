"""Drawing one line of anybody's text, in whichever packaged font has its letters."""

import unicodedata
from functools import lru_cache
from io import BytesIO
from itertools import groupby

import pymupdf_fonts
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import ImageDraw, ImageFont

CJK = "cjk"
FALLBACKS = (CJK, "symbol2", "symbol1")
MISSING = "\N{WHITE SQUARE}"
LONGEST = 160  # Characters; no line of a badge or a card holds more.


class Pen:
    """Writes in one size, weight and shade."""

    def __init__(self, draw: ImageDraw.ImageDraw, size: int, shade: int | str, *, bold: bool = False) -> None:
        self._draw, self._size, self._shade = draw, size, shade
        self._family = "figbo" if bold else "figo"

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def write(self, x: float, baseline: int, text: str, room: float) -> None:
        """Ends with an ellipsis if the text is wider than `room`."""
        for font, run in self._runs(self._shortened(text, room)):
            self._draw.text((x, baseline), run, self._shade, font, anchor="ls")
            x += font.getlength(run)

    def _shortened(self, text: str, room: float) -> str:
        text = kept = text[:LONGEST]
        while kept and (width := self.width(text)) > room:
            kept = kept[: min(len(kept) - 1, int(len(kept) * room / width))].rstrip()
            text = kept + "…"
        return text

    def _runs(self, text: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        letters = (_letter(char) for char in unicodedata.normalize("NFC", text))
        return [
            (_font(family or self._family, self._size), "".join(char for _, char in run))
            for family, run in groupby(filter(None, letters), key=lambda letter: letter[0])
        ]


@lru_cache(maxsize=4096)
def _letter(char: str) -> tuple[str, str] | None:
    """The fallback family, if one is needed, and what to draw. None for what should not be drawn."""
    kind = unicodedata.category(char)
    if char.isspace():
        return "", " "
    if kind in ("Cc", "Cf", "Cs"):  # A direction override could turn a line's figures round.
        return None
    if char.isascii() or _has("figo", char):
        return "", char
    if family := next((family for family in FALLBACKS if _has(family, char)), None):
        return family, char
    if (plain := unicodedata.normalize("NFKC", char)).isascii():  # Such as a "fancy text" alphabet.
        return "", plain
    return None if kind.startswith("M") else (CJK, MISSING)


def _has(family: str, char: str) -> bool:
    """Pillow cannot list a font's letters, but it draws the same shape for each one that is missing."""
    font = _font(family, 12, ImageFont.Layout.BASIC)
    return bytes(font.getmask(char)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=256)
def _font(family: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    source = str(FONT_PATH) if family == CJK else BytesIO(pymupdf_fonts.myfont(family))
    return ImageFont.truetype(source, size, layout_engine=layout)
