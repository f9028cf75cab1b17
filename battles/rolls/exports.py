"""The roll log as files, written a row at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any

from battles.rolls.models import Roll
from battles.rolls.outcome import outcome_of
from pbpsite.dice.receipts import json_items

COLUMNS = (
    *("time", "link", "stream", "number", "roller", "character", "label", "expression", "totals"),
    *("result", "dice", "battle", "hidden", "void", "void_reason"),
)
# A spreadsheet may split the line at a semicolon instead, so a cell can start there too.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@－＝＋＠])")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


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
    yield _csv_line(COLUMNS).encode("utf-8-sig")  # Excel needs the mark to read UTF-8.
    for values in map(row, rolls):
        values["totals"] = ", ".join(values["totals"])
        values["dice"] = ", ".join(f"d{sides}: {face}" for sides, face in values["dice"])
        values["void"] = "void" if values["void"] else ""
        yield _csv_line(_cell(str(value or "")) for value in values.values()).encode()


def in_chunks(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Each piece of a streamed response costs a write and a flush of the compressor."""
    while chunk := b"".join(islice(pieces, 100)):
        yield chunk


def _cell(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def _csv_line(cells: Iterable[str]) -> str:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
