"""The three lines that close a forum post. Log lines carry them, and the post gathers them up."""

from pbpsite.rules.systems.beata.state import Game

TYPE, DAMAGE, EFFECT = "Attack Type", "Damage", "Special Effect"
LABELS = (TYPE, DAMAGE, EFFECT)


def note(play: Game, label: str, text: str) -> None:
    """Add to the post's closing lines without a log line of its own: the latest one carries it."""
    carried = play.lines[-1].facts
    carried[label] = f"{carried[label]}; {text}" if label in carried else text
