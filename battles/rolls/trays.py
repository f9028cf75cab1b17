"""Rolled dice as HTML. A roll can have thousands, so they skip the template engine."""

from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbpsite.communities.templatetags.figures import die
from pbpsite.dice.numbers import number_text
from pbpsite.dice.rolling import Die, Roll
from pbpsite.dice.wording import die_text

FEW = 8  # Up to this many dice are drawn large.


@dataclass(frozen=True, slots=True)
class Tray:
    expression: str
    dice: SafeString
    total: str


def trays(roll: Roll) -> list[Tray]:
    """One for each result."""
    size = "large" if len(roll.results) == 1 and len(roll.results[0].dice) <= FEW else ""
    return [
        Tray(result.expression, _dice(result.dice, size), number_text(result.total))
        for result in roll.results
    ]


def _dice(dice: list[Die], size: str) -> SafeString:
    return format_html('<span class="dice {}">{}</span>', size, SafeString(" ".join(map(_die, dice))))


def _die(one: Die) -> str:
    text = die_text(one)
    face = one.value if text == str(one.value) else text
    return die("F" if one.fudge else one.sides, face, not one.kept or one.success is False)
