"""Dice, pool bars, effect chips and times: what their templates in `parts/` need to know."""

import math
import re
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from pbpsite.rules.numbers import Exact, show

SHAPES = {"4": "d4", "6": "d6", "8": "d8", "10": "d10", "12": "d12", "20": "d20", "100": "d10", "F": "d6"}


def die(sides: int | str, face: int | str, dropped: bool = False) -> dict[str, Any]:
    shape, long = SHAPES.get(str(sides), "round"), len(str(face)) > 2
    return {"sides": str(sides), "face": str(face), "dropped": dropped, "shape": shape, "long": long}


def pool(name: str, value: Exact | str, maximum: Exact | str, kind: str = "health") -> dict[str, str]:
    now, most = Fraction(value), Fraction(maximum)
    share = math.ceil(100 * now / most) if most > 0 else 0
    return {"kind": kind, "name": name, "value": show(now), "maximum": show(most), "share": str(share)}


def chip(name: str, tone: str = "", detail: str = "") -> dict[str, str]:
    return {"name": name, "tone": tone, "detail": detail}


def when(moment: datetime) -> dict[str, str]:
    """The time in UTC, which site.js rewrites in the reader's zone."""
    utc = moment.astimezone(UTC)
    return {"stamp": f"{utc:%Y-%m-%dT%H:%M:%SZ}", "words": f"{utc.day} {utc:%b %Y, %H:%M} UTC"}


def bare_dice(notation: str) -> str:
    """For a button that has a label of its own: without the notation's labels and outcomes."""
    return re.sub(r"\+\((-\d+)\)", r"\1", re.sub(r"\[[^\]]*\]| *\{.*", "", notation))
