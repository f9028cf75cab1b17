"""The rolls that a member made just before and after one, which show rolling until satisfied."""

from dataclasses import dataclass
from datetime import timedelta

from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import Outcome, outcome_of

REACH = 3  # Records on each side.
CLOSE = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Neighbour:
    roll: Roll
    outcome: Outcome
    similar: bool


def neighbours_of(roll: Roll, outcome: Outcome, records: list[Roll], *, gm: bool) -> list[Neighbour]:
    """`records` are those within REACH of the roll, in order. The roll itself is among the answers."""
    others = (
        (other, outcome if other is roll else outcome_of(other, gm=gm)) for other in records if other.code
    )
    return [Neighbour(other, its, other is not roll and _similar(outcome, its)) for other, its in others]


def _similar(one: Outcome, other: Outcome) -> bool:
    """The same kinds of dice or the same label: a changed bonus or a reworded label hides nothing."""
    if not (one.expression and other.expression) or abs(one.time - other.time) > CLOSE:
        return False
    same_label = bool(one.label) and one.label.casefold() == other.label.casefold()
    return same_label or {sides for sides, _ in one.dice} == {sides for sides, _ in other.dice}
