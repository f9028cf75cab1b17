"""CSV in which no cell becomes a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

# A spreadsheet may split the line at a semicolon instead, so a cell can start there too.
_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"(?='*[\s\"]*[-=+@－＝＋＠])"
_UNGUARDED = re.compile(_START + _FORMULA)
_GUARD = re.compile(f"{_START}'{_FORMULA}")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def csv_file(header: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    yield _line(header).encode("utf-8-sig")  # Excel needs the mark to read UTF-8.
    for row in rows:
        yield _line(map(_guarded, row)).encode()


def unguarded(cell: str) -> str:
    """The text of a cell that `csv_file` wrote."""
    return _GUARD.sub("", cell)


def _guarded(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else _UNGUARDED.sub("'", text)


def _line(cells: Iterable[str]) -> str:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
