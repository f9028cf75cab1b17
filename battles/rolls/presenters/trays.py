"""A free roll's dice, laid out for `rolls/trays.html`."""

from typing import Any

from pbpsite.dice.numbers import number_text
from pbpsite.dice.rolling import Die, Roll
from pbpsite.dice.wording import CUT_SHORT, die_text

FEW = 8  # Up to this many dice are drawn large.


def trays(roll: Roll) -> dict[str, Any]:
    return {
        "results": [
            (each.expression, [*map(_die, each.dice)], number_text(each.total), each.outcome)
            for each in roll.results
        ],
        "large": len(roll.results) == 1 and len(roll.results[0].dice) <= FEW,
        "note": CUT_SHORT if roll.cut_short else "",
    }


def _die(die: Die) -> tuple[int | str, int | str, bool]:
    """Its sides, its face, and whether it does not count."""
    text = die_text(die)
    face = die.value if text == str(die.value) else text
    return "F" if die.fudge else die.sides, face, not die.kept or die.success is False
