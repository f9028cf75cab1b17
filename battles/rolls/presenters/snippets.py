"""The text that carries a roll into a forum post."""

from collections.abc import Sequence

from django.urls import reverse

from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import VisibleRoll
from pbpsite.dice.numbers import number_text
from pbpsite.dice.wording import faces_text
from pbpsite.posts import Bold, LinkedImage, Span, render, render_each
from pbpsite.posts.lines import Line, Link
from pbpsite.rules.presenters.turn_post import PostStep, step_lines
from pbpsite.web.text import absolute_url

MOST_IN_A_LINK = 100  # rolls; a longer turn has a link for each
MOST_FACES = 100  # More would not fit in a Discord message.


def roll_lines(outcome: VisibleRoll, url: str) -> list[Line]:
    if outcome.lines:
        return step_lines(PostStep(outcome.lines, url, note="Void" if outcome.void else ""))
    words: list[Span] = [Bold(outcome.posted_title), " "]
    if outcome.expression:
        words += [*sums(outcome), " "]
    return [[*words, "- ", Link(url, "view roll")]]


def sums(outcome: VisibleRoll) -> list[Span]:
    """Such as: 2d20kh1+5: 17, 3 = 22"""
    spans: list[Span] = []
    for result in outcome.replayed().results:
        faces = faces_text(result) if len(outcome.dice) <= MOST_FACES else f"{len(result.dice)} dice"
        spans += [result.expression.replace("*", "×"), f": {faces} = "]
        spans += [
            Bold(number_text(result.total)),
            *([f" ({result.outcome})"] if result.outcome else []),
            "; ",
        ]
    return spans[:-1]


def as_text(outcome: VisibleRoll, url: str, own: str = "") -> dict[str, str]:
    return render_each(roll_lines(outcome, url), own)


def address_of(rolls: Sequence[Roll]) -> str:
    """One link for them all. It holds each code, so it opens for whoever holds it, as a permalink does."""
    if len(rolls) == 1:
        return rolls[0].permalink
    codes = "-".join(str(roll.code) for roll in rolls)
    return absolute_url(reverse("rolls:turn", args=[codes])) if 1 < len(rolls) <= MOST_IN_A_LINK else ""


def as_badge(url: str, dialect: str) -> str:
    image = f"{url}.png"
    return image if dialect == "plain" else render([[LinkedImage(url, image, "dice roll")]], dialect)
