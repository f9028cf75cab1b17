"""The roll log as files, written a row at a time."""

from collections.abc import Iterator
from typing import Any

from battles.rolls.models import Roll
from battles.rolls.presenters.log import Log
from battles.rolls.presenters.outcome import COLUMNS, VisibleRoll, outcome_of, read_outcome
from pbpsite.dice.proof.receipts import Receipt, Signed, Void, json_items
from pbpsite.web.downloads import csv_file
from pbpsite.web.text import absolute_url

HEADINGS = (
    *("time", "link", "stream", "number", "roller", "character", "label", "expression", "totals"),
    *("result", "dice", "battle", "hidden", "void", "void_reason"),
)
_PROOF = ("signature", "public_key", "previous__header", "previous__signature", "previous__public_key")


def row(roll: Roll) -> dict[str, Any]:
    """What anyone may see, even in a GM's export: a file gets passed around."""
    return _row(outcome_of(roll), absolute_url("/r/"))


def as_json(log: Log) -> Iterator[bytes]:
    yield b'{"rolls":['
    yield from json_items(_with_receipts(log))
    yield b"\n]}\n"


def as_csv(log: Log) -> Iterator[bytes]:
    prefix = absolute_url("/r/")
    rows = (_cells(read_outcome(values), prefix) for values in log.everything(COLUMNS))
    return csv_file(HEADINGS, rows, own=HEADINGS.index("roller"))


def _row(outcome: VisibleRoll, prefix: str) -> dict[str, Any]:
    return {
        "time": outcome.time.isoformat().replace("+00:00", "Z"),
        "link": prefix + outcome.code,
        "stream": outcome.stream,
        "number": outcome.number,
        "roller": outcome.roller,
        "character": outcome.character,
        "label": outcome.label,
        "expression": outcome.expression,
        "totals": outcome.totals,
        "result": outcome.result,
        "dice": outcome.dice,
        "battle": outcome.battle,
        "hidden": outcome.hidden,
        "void": outcome.void,
        "void_reason": outcome.void_reason,
    }


def _with_receipts(log: Log) -> Iterator[dict[str, Any]]:
    prefix = absolute_url("/r/")
    for values in log.everything(COLUMNS + _PROOF):
        outcome = read_outcome(values[: len(COLUMNS)])
        header, body, *_, signature, key = values[:-3]
        void = Void(outcome.void_reason) if outcome.void else None
        item = _row(outcome, prefix)
        item["receipt"] = Receipt(
            header, None if outcome.hidden else body, signature, key, Signed(*values[-3:]), void
        )
        yield item


def _cells(outcome: VisibleRoll, prefix: str) -> list[str]:
    values = _row(outcome, prefix)
    values["number"] = str(outcome.number)
    values["totals"] = ", ".join(outcome.totals)
    values["dice"] = _faces(outcome)
    values["void"] = "void" if outcome.void else ""
    return [value or "" for value in values.values()]


def _faces(outcome: VisibleRoll) -> str:
    """A Fudge die is drawn as a d3, but is shown as it counts."""
    if "dF" not in outcome.expression:
        return ", ".join([f"d{sides}: {face}" for sides, face in outcome.dice])
    dice = (die for result in outcome.replayed().results for die in result.dice)
    return ", ".join(
        f"dF: {face - 2}" if die.fudge else f"d{die.sides}: {face}"
        for die in dice
        for face in die.rerolled + die.faces
    )
