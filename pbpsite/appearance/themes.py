"""A light and a dark theme from two colours.

Contrast depends only on luminance. So each colour of a theme takes its hue from the community and its
luminance from the tables here, and text is readable whatever was chosen.
"""

import colorsys
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from pbpsite.communities.models import Community

HEADINGS = {"book": "Storybook", "modern": "Modern", "typed": "Typewriter"}


class Theme(NamedTuple):
    """By default, the site's own."""

    accent_colour: str = "#8c2a22"
    backdrop_colour: str = "#b98a3c"
    headings: str = "book"

    def get_absolute_url(self) -> str:
        return reverse(
            "appearance:theme", args=[self.accent_colour[1:], self.backdrop_colour[1:], self.headings]
        )


class Shade(NamedTuple):
    source: str
    darkest: float  # luminance
    lightest: float
    saturation: float = 1  # at most


def _backdrop(luminance: float, saturation: float) -> Shade:
    return Shade("backdrop_colour", luminance, luminance, saturation)


def _accent(darkest: float, lightest: float, saturation: float = 1) -> Shade:
    return Shade("accent_colour", darkest, lightest, saturation)


# The keys are site.css's custom properties. The header, nameplates and live cards are dark in both themes.
DEEP = {
    "deep": _backdrop(0.012, 0.55),
    "deep-raised": _backdrop(0.028, 0.5),
    "on-deep": _backdrop(0.88, 0.5),
    "on-deep-muted": _backdrop(0.62, 0.3),
    "bright": _accent(0.52, 0.75),
}
LIGHT = DEEP | {
    "page": _backdrop(0.85, 0.34),
    "surface": _backdrop(0.955, 0.6),
    "sunken": _backdrop(0.77, 0.28),
    "input": _backdrop(0.99, 0.6),
    "ink": _backdrop(0.016, 0.3),
    "muted": _backdrop(0.095, 0.2),
    "line": _backdrop(0.62, 0.3),
    "edge": _backdrop(0.2, 0.18),
    "die": _backdrop(0.03, 0.35),
    "accent": _accent(0.03, 0.105),
    "accent-soft": _accent(0.79, 0.79, 0.65),
    "fill": _accent(0.03, 0.125),
    "on-fill": _accent(0.96, 0.96),
    "gold": _accent(0.2, 0.3, 0.75),
}
# Darkened for white lettering, a bright accent would turn to mud. So its buttons have dark lettering.
BRIGHT = 0.2
LIGHT_AND_BRIGHT = LIGHT | {"fill": _accent(0.38, 0.65), "on-fill": _accent(0.006, 0.006, 0.5)}
DARK = DEEP | {
    "deep": _backdrop(0.004, 0.5),
    "page": _backdrop(0.007, 0.36),
    "surface": _backdrop(0.013, 0.32),
    "sunken": _backdrop(0.022, 0.3),
    "input": _backdrop(0.007, 0.3),
    "ink": _backdrop(0.8, 0.3),
    "muted": _backdrop(0.42, 0.16),
    "line": _backdrop(0.04, 0.25),
    "edge": _backdrop(0.19, 0.14),
    "die": _backdrop(0.075, 0.3),
    "accent": _accent(0.44, 0.75, 0.9),
    "accent-soft": _accent(0.028, 0.028, 0.35),
    "fill": _accent(0.38, 0.7, 0.85),
    "on-fill": _accent(0.009, 0.009, 0.5),
    "gold": _accent(0.28, 0.4, 0.65),
}


def theme_of(community: Community) -> Theme:
    return Theme(**{name: value for name in Theme._fields if (value := getattr(community, name))})


@lru_cache(maxsize=256)
def palette(theme: Theme, *, dark: bool = False) -> dict[str, str]:
    shades = (
        DARK if dark else LIGHT_AND_BRIGHT if _luminance(*_parts(theme.accent_colour)) > BRIGHT else LIGHT
    )
    return {name: _colour(getattr(theme, shade.source), shade) for name, shade in shades.items()}


def _colour(chosen: str, shade: Shade) -> str:
    red, green, blue = _parts(chosen)
    hue, _, saturation = colorsys.rgb_to_hls(red, green, blue)
    # Nearly white or black has a high saturation on paper, and next to none to the eye.
    saturation = min(saturation, shade.saturation, 5 * (max(red, green, blue) - min(red, green, blue)))
    wanted = min(max(_luminance(red, green, blue), shade.darkest), shade.lightest)
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        parts = colorsys.hls_to_rgb(hue, middle, saturation)
        low, high = (middle, high) if _luminance(*parts) < wanted else (low, middle)
    return "#" + bytes(round(part * 255) for part in parts).hex()


def _parts(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def _luminance(*parts: float) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
