"""A roll's badge and preview card. Forums keep copies, so they never say "valid". A void is for good."""

from dataclasses import dataclass
from io import BytesIO
from urllib.parse import urlsplit

from django.conf import settings
from PIL import Image, ImageDraw

from battles.rolls.presenters.outcome import VisibleRoll
from pbpsite.appearance.lettering import Pen

# Drawn in 16 shades of one ramp, which makes a small file quickly.
INK, MUTED, RULE, PAPER = 0, 4, 11, 15
_DARK, _LIGHT = (58, 22, 18), (253, 249, 239)
PALETTE = [
    round(d + (p - d) * shade / PAPER) for shade in range(16) for d, p in zip(_DARK, _LIGHT, strict=True)
]


@dataclass(frozen=True)
class PictureText:
    figure: str
    title: str
    details: list[str]
    footer: str


def badge(outcome: VisibleRoll, code: str) -> bytes:
    words = _wording(outcome, code)
    image = Image.new("L", (480, 96), PAPER)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 479, 95), outline=MUTED)
    _figure(draw, words.figure, (0, 0, 96, 96), (44, 26, 17, 12))
    Pen(draw, 17, INK, bold=True).write(108, 23, words.title, 362)
    for baseline, line in zip((45, 65), _wrapped(words.details, Pen(draw, 15, INK), 362), strict=False):
        Pen(draw, 15, INK).write(108, baseline, line, 362)
    Pen(draw, 12, MUTED).write(108, 86, words.footer, 362)
    return _png(image)


def card(outcome: VisibleRoll, code: str) -> bytes:
    words = _wording(outcome, code)
    image = Image.new("L", (1200, 630), PAPER)
    draw = ImageDraw.Draw(image)
    Pen(draw, 56, INK, bold=True).write(60, 116, words.title, 1080)
    _figure(draw, words.figure, (60, 170, 380, 490), (150, 90, 56, 26))
    for baseline, line in zip((310, 380), _wrapped(words.details, Pen(draw, 44, INK), 720), strict=False):
        Pen(draw, 44, INK).write(420, baseline, line, 720)
    draw.line((60, 530, 1140, 530), RULE, 3)
    Pen(draw, 30, MUTED).write(60, 582, words.footer, 1080)
    return _png(image)


def _wording(outcome: VisibleRoll, code: str) -> PictureText:
    footer = f"{outcome.time:%d %b %Y} · {urlsplit(settings.SITE_URL).netloc}/r/{code}"
    if outcome.void:
        return PictureText(
            "VOID", outcome.posted_title, ["This roll does not count.", outcome.headline], footer
        )
    if outcome.hidden == "sealed":
        return PictureText(
            "?", outcome.title, ["It cannot be changed, and a GM can unseal it later."], footer
        )
    if len(outcome.totals) == 1:
        return PictureText(outcome.totals[0], outcome.title, [outcome.result], footer)
    if outcome.totals:
        details = [outcome.expression, f"= {', '.join(outcome.totals)}"]
        return PictureText(f"{len(outcome.totals)} rolls", outcome.title, details, footer)
    (sides, face), *more = outcome.dice
    figure = f"{len(outcome.dice)} dice" if more else f"d{sides}: {face}"
    return PictureText(figure, outcome.title, [outcome.result], footer)


def _figure(
    draw: ImageDraw.ImageDraw, text: str, box: tuple[int, int, int, int], sizes: tuple[int, ...]
) -> None:
    """Light on dark, in the largest size that fits."""
    left, top, right, bottom = box
    draw.rectangle(box, INK)
    room = (right - left) * 0.9
    size = next((s for s in sizes if Pen(draw, s, PAPER, bold=True).width(text) <= room), sizes[-1])
    pen = Pen(draw, size, PAPER, bold=True)
    pen.write((left + right - min(room, pen.width(text))) / 2, (top + bottom) // 2 + size // 3, text, room)


def _wrapped(details: list[str], pen: Pen, room: int) -> list[str]:
    """Two lines: a single long one is broken at a space."""
    text = details[0][:320]
    if len(details) > 1 or (width := pen.width(text)) <= room:
        return details
    cut = int(len(text) * room / width)
    while (cut := text.rfind(" ", 0, cut)) > 0:
        if pen.width(text[:cut]) <= room:
            return [text[:cut], text[cut + 1 :]]
    return details


def _png(image: Image.Image) -> bytes:
    image.putpalette(PALETTE)
    file = BytesIO()
    image.save(file, "PNG", bits=4, compress_level=3)
    return file.getvalue()
