"""The roll log as files, written a row at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import outcome_of
from pbpsite.dice.proof.receipts import json_items
from pbpsite.web.spreadsheets import csv_file

COLUMNS = (
    *("time", "link", "stream", "number", "roller", "character", "label", "expression", "totals"),
    *("result", "dice", "battle", "hidden", "void", "void_reason"),
)


def row(roll: Roll) -> dict[str, Any]:
    """What anyone may see, even in a GM's export: a file gets passed around."""
    outcome = outcome_of(roll)
    own = {
        "time": f"{outcome.time:%Y-%m-%dT%H:%M:%SZ}",
        "link": roll.permalink,
        "stream": roll.stream_id,
        "number": roll.number,
        "void": roll.is_void,
        "void_reason": roll.shown_void_reason,
    }
    return {column: own[column] if column in own else getattr(outcome, column) for column in COLUMNS}


def as_json(rolls: Iterable[Roll]) -> Iterator[bytes]:
    yield b'{"rolls":['
    yield from json_items({**row(roll), "receipt": roll.receipt()} for roll in rolls)
    yield b"\n]}\n"


def as_csv(rolls: Iterable[Roll]) -> Iterator[bytes]:
    return csv_file(COLUMNS, map(_cells, rolls))


def _cells(roll: Roll) -> list[str]:
    values = row(roll)
    values["totals"] = ", ".join(values["totals"])
    values["dice"] = ", ".join(f"d{sides}: {face}" for sides, face in values["dice"])
    values["void"] = "void" if values["void"] else ""
    return [str(value or "") for value in values.values()]
