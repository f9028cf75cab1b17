"""Rolls as text, and notation in plain words."""

import re

from pbpsite.dice.expressions import MAX_EXTRA_DICE, Condition, DicePool, Keep, Notation
from pbpsite.dice.numbers import number_text
from pbpsite.dice.rolling import Die, Result, Roll

CUT_SHORT = f"Rerolls and explosions stopped after {MAX_EXTRA_DICE:,} extra dice."
_SMALL_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LOOKS_LIKE_NOTATION = re.compile(
    r"^(?:[kd][hl]?|ro?|[ox])[<>=]*\d+\b|\bvs\.? *\d+|\b(?:adv|dis|(?:dis)?advantage)\b", re.IGNORECASE
)


def roll_text(roll: Roll) -> str:
    text = "; ".join([result_text(result) for result in roll.results])
    return f"{text}. {CUT_SHORT}" if roll.cut_short else text


def result_text(result: Result) -> str:
    text = f"{result.expression}: {faces_text(result)} = {number_text(result.total)}"
    return f"{text} ({result.outcome})" if result.outcome else text


def faces_text(result: Result) -> str:
    return ", ".join([die_text(die) for group in result.groups for die in group])


def die_text(die: Die) -> str:
    if not (die.rerolled or die.exploded or die.raised):
        return str(die.value)
    offset, raised = -2 if die.fudge else 0, die.faces if die.raised else ()
    thrown_away = "".join(f"{face + offset}\N{RIGHTWARDS ARROW}" for face in die.rerolled + raised)
    if len(die.faces) > 1:
        return thrown_away + "+".join(str(face + offset) for face in die.faces)
    return f"{thrown_away}{die.value}{'!' if die.exploded else ''}"


def explain(notation: Notation) -> list[str]:
    """A sentence for each kind of dice, and one for a label that may have been meant as notation."""
    pools = dict.fromkeys(pool for part in notation.parts for pool in part.expression.pools)
    lines = [f"{pool}: {', '.join(_steps(pool))}." for pool in pools]
    return [*lines, warning] if (warning := label_warning(notation)) else lines


def label_warning(notation: Notation) -> str:
    match = _LOOKS_LIKE_NOTATION.search(notation.label)
    return f"“{match[0]}” is part of the label, so it does not change the roll." if match else ""


def _steps(pool: DicePool) -> list[str]:
    kind = "Fudge" if pool.fudge else f"{pool.sides:,}-sided"
    count = _SMALL_COUNTS[pool.count - 1] if pool.count <= len(_SMALL_COUNTS) else f"{pool.count:,}"
    steps = [f"roll {count} {kind} {'die' if pool.count == 1 else 'dice'}"]
    if reroll := pool.reroll:
        steps.append(f"reroll {_faces(reroll.when)} {'once' if reroll.once else 'every time'}")
    if explode := pool.explode:
        extra = "roll again and add to the same die" if explode.compound else "add another die"
        steps.append(f"{extra} on {_faces(explode.when)}")
    if pool.least is not None:
        steps.append(f"count no die as less than {pool.least}")
    if pool.keep:
        steps.append(_keeping(pool.keep))
    if pool.target:
        steps.append(f"count those that show {_faces(pool.target)}")
    return steps


def _faces(condition: Condition) -> str:
    return str(condition.number) + {"=": "", ">=": " or more", "<=": " or less"}[condition.sign]


def _keeping(keep: Keep) -> str:
    verb = "keep" if keep.kind[0] == "k" else "drop"
    end = "highest" if keep.kind[1] == "h" else "lowest"
    return f"{verb} the {end}" if keep.number == 1 else f"{verb} the {end} {keep.number}"
