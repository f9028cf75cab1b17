"""Dice, pool bars, effect chips and times. A room draws hundreds, so they skip the template engine."""

import math
from datetime import UTC, datetime
from fractions import Fraction
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbpsite.rules.numbers import Exact, show

SHAPES = {"4": "d4", "6": "d6", "8": "d8", "10": "d10", "12": "d12", "20": "d20", "100": "d10", "F": "d6"}
TONES = {"good": "Helpful: ", "bad": "Harmful: "}


@lru_cache(maxsize=2048)
def die(sides: int | str, face: int | str, dropped: bool = False) -> SafeString:
    classes = ["die", SHAPES.get(str(sides), "round")]
    if len(str(face)) > 2:
        classes.append("long")
    if dropped:
        classes.append("dropped")
    elif face == sides:
        classes.append("best")
    return format_html(
        '<span class="{}" role="img" aria-label="d{}: {}{}">{}</span>',
        " ".join(classes),
        sides,
        face,
        ", dropped" if dropped else "",
        face,
    )


@lru_cache(maxsize=2048)
def pool(name: str, value: Exact | str, maximum: Exact | str, kind: str = "health") -> SafeString:
    now, most = Fraction(value), Fraction(maximum)
    share = math.ceil(100 * now / most) if most > 0 else 0
    return format_html(
        '<div class="pool {kind}"><span>{name}</span> <span><b>{value}</b> / {maximum}</span>'
        '<meter max="100" low="25" high="50" optimum="100" value="{share}" aria-hidden="true"></meter></div>',
        kind=kind,
        name=name,
        value=show(now),
        maximum=show(most),
        share=share,
    )


@lru_cache(maxsize=1024)
def chip(name: str, tone: str = "", detail: str = "") -> SafeString:
    return format_html(
        '<span class="chip {}"><span class="visually-hidden">{}</span>{} <small>{}</small></span>',
        tone,
        TONES.get(tone, ""),
        name,
        detail,
    )


def when(moment: datetime) -> SafeString:
    """The time in UTC, which site.js rewrites in the reader's zone."""
    utc = moment.astimezone(UTC)
    return SafeString(utc.strftime(f'<time datetime="%Y-%m-%dT%H:%M:%SZ">{utc.day} %b %Y, %H:%M UTC</time>'))
