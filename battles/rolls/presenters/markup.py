"""The parts of a roll's page that repeat. The template engine would take most of the page's time on them."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles.rolls.presenters.neighbours import Neighbour
from pbpsite.dice.numbers import number_text
from pbpsite.dice.proof.report import Check
from pbpsite.dice.rolling import Die, Roll
from pbpsite.dice.wording import CUT_SHORT, die_text
from pbpsite.web.excerpts import clipped
from pbpsite.web.templatetags.figures import die, when

FEW = 8  # Up to this many dice are drawn large.
VOID = ' <span class="badge bad">Void</span>'
SIMILAR = ' <span class="badge warn">Similar</span>'


def trays(roll: Roll) -> SafeString:
    """Each result, with its dice."""
    size = "large" if len(roll.results) == 1 and len(roll.results[0].dice) <= FEW else ""
    html = "".join(
        f'<p class="tray"><span class="muted">{escape(result.expression)}</span> '
        f'<span class="dice {size}">{" ".join(map(_die, result.dice))}</span> '
        f'<span class="total">= {number_text(result.total)}</span></p>'
        for result in roll.results
    )
    return SafeString(f"{html}<p>{CUT_SHORT}</p>" if roll.cut_short else html)


def neighbour_rows(neighbours: Iterable[Neighbour], number: int, *, insider: bool) -> SafeString:
    """`number` is the page's own roll. Outsiders to a private community get only numbers and times."""
    return SafeString("".join(_row(each, each.roll.number == number, insider) for each in neighbours))


@lru_cache(maxsize=16)
def check_list(checks: tuple[Check, ...]) -> SafeString:
    """Nearly every roll has the same one."""
    return render_to_string("rolls/checks.html", {"checks": checks})


def _die(one: Die) -> str:
    text = die_text(one)
    face = one.value if text == str(one.value) else text
    return die("F" if one.fudge else one.sides, face, not one.kept or one.success is False)


def _row(neighbour: Neighbour, current: bool, insider: bool) -> str:
    roll, outcome = neighbour.roll, neighbour.outcome
    name, result = "Another roll", ""
    if insider:
        name = f'<a href="{roll.get_absolute_url()}">{escape(outcome.title)}</a>'
        result = escape(clipped(outcome.headline, 80)) + VOID * roll.is_void + SIMILAR * neighbour.similar
    name, mark = ("<b>This roll</b>", ' aria-current="true"') if current else (name, "")
    detail = f"<small>Number {roll.number} · {when(outcome.time)}</small>"
    return f'<li class="row"{mark}><span>{name}{detail}</span><span>{result}</span></li>'
