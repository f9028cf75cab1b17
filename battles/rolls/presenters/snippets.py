"""The text that carries a roll into a forum post."""

from battles.rolls.presenters.outcome import Outcome
from pbpsite.dice.numbers import number_text
from pbpsite.dice.wording import faces_text
from pbpsite.posts import DIALECTS, Bold, LinkedImage, Span, render
from pbpsite.posts.lines import Line, Link
from pbpsite.rules.presenters.turn_post import Step, told

MOST_FACES = 100  # More would not fit in a Discord message.


def roll_lines(outcome: Outcome, url: str) -> list[Line]:
    if outcome.lines:
        return told(Step(outcome.lines, url, note="Void" if outcome.void else ""))
    words: list[Span] = [Bold(outcome.posted_title), " "]
    if outcome.expression:
        words += [*sums(outcome), " "]
    return [[*words, "- ", Link(url, "view roll")]]


def sums(outcome: Outcome) -> list[Span]:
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


def as_text(outcome: Outcome, url: str) -> dict[str, str]:
    lines = roll_lines(outcome, url)
    return {dialect: render(lines, dialect) for dialect in DIALECTS}


def as_badge(url: str, dialect: str) -> str:
    image = f"{url}.png"
    return image if dialect == "plain" else render([[LinkedImage(url, image, "dice roll")]], dialect)
