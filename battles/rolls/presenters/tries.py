"""A member's other tries at the same thing, which show rolling until satisfied."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from itertools import pairwise

from battles.rolls.presenters.outcome import VisibleRoll

REACH = 100  # How many of the member's rolls are looked through on each side.
PAUSE = timedelta(minutes=30)  # After a longer one, the same label is a new turn of the story.


def tries_by_roll(outcomes: Iterable[VisibleRoll]) -> dict[str, list[VisibleRoll]]:
    """For the code of each roll that was not the only try, all the tries, itself among them.

    `outcomes` are from one stream, in order.
    """
    alike: dict[str, list[VisibleRoll]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.purpose and outcome.hidden != "sealed":
            alike[outcome.purpose].append(outcome)
    found: dict[str, list[VisibleRoll]] = {}
    for rolls in alike.values():
        for run in _runs(rolls):
            for character in {roll.character for roll in run}:
                # Each character has a try of their own, but leaving the name off hides nothing.
                tries = [roll for roll in run if not character or roll.character in (character, None)]
                if len(tries) > 1:
                    own = (roll for roll in tries if roll.character == character and not roll.request)
                    found |= {roll.code: tries for roll in own}
    return found


def _runs(rolls: list[VisibleRoll]) -> list[list[VisibleRoll]]:
    runs = [rolls[:1]]
    for earlier, later in pairwise(rolls):
        if later.time - earlier.time > PAUSE:
            runs.append([])
        runs[-1].append(later)
    return runs
