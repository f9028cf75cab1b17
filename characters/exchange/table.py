"""A spreadsheet's text: one sheet a row, under a header of field labels."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, zip_longest

from characters.exchange.labels import bare, keys_by_label, value_of
from pbpsite.rules.inputs.fields import Fields, Values, clean_each
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.web.downloads import unguarded
from pbpsite.web.forms.declared.submission import with_its_row

MOST_COLUMNS = 200
HEADER_WITHIN = 20  # rows: a title or notes may come first
SEPARATORS = ",;\t|"

TOTALS = re.compile(r"(?:grand|sub)?totals?\d*|sum|averages?")
MOST_TOTALS = 3  # rows
# Copied cells are quoted only if they hold a line break, so `"Red" Wren` comes as it was typed.
OPENING_QUOTE = re.compile(r'(?<![^\t\n])(?:"(?:[^"]|"")*+" *(?![^\t\r\n])|(?P<typed>"[^\t\r\n]*))')
IGNORED = ""  # in place of a field's key, for a column that has a header of its own

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Spreadsheet:
    fields: Fields
    first: int  # the header's row
    header: list[str]
    columns: list[str | None]  # a field's key for each
    rows: list[Row]
    totals: list[int]  # the rows that were left out

    @property
    def note(self) -> str:
        if not self.totals:
            return ""
        rows = ", ".join(f"row {number}" for number in self.totals)
        return f"Left out as totals: {rows}. If that is a mistake, give it a name or move it up."

    @property
    def unknown(self) -> list[tuple[int, str]]:
        return [(index, self.header[index]) for index, key in enumerate(self.columns) if key == IGNORED]

    def filled(self, cells: list[str]) -> dict[str, str]:
        return {key: cell for key, cell in zip(self.columns, cells, strict=False) if key and cell}

    def strays(self, cells: list[str]) -> list[tuple[int, str]]:
        """The cells that have no header."""
        pairs = enumerate(zip_longest(self.columns, cells))
        return [(index, cell) for index, (key, cell) in pairs if cell and key is None]

    def read_row(self, cells: list[str], if_empty: Values) -> tuple[Values, list[Problem]]:
        raw = {key: value_of(self.fields[key], cell) for key, cell in self.filled(cells).items()}
        values, problems = clean_each(self.fields, if_empty | raw)
        strays = [Problem((index,), f"“{cell[:60]}” has no header.") for index, cell in self.strays(cells)]
        return values, [*strays[:1], *problems]

    def located(self, number: int, problem: Problem) -> Problem:
        where, key = f"Row {number}", problem.path[0] if problem.path else ""
        if isinstance(key, int):
            where += f", column {letters(key)}"
        elif key in self.fields and key in self.columns:
            where += f", column {letters(self.columns.index(key))} ({self.fields[key].label})"
        elif key in self.fields:
            where += f", no {self.fields[key].label} column"
        return Problem((), f"{where}: {with_its_row(self.fields, problem)}")


def read_table(text: str, fields: Fields, most: int, noun: str) -> Spreadsheet:
    keys = keys_by_label(fields)
    separator, (first, header) = _header(text, keys)
    if any(header[MOST_COLUMNS:]):
        raise Invalid.because(f"The file has more than {MOST_COLUMNS} columns.")
    columns = [keys.get(bare(label), IGNORED) if label else None for label in header[:MOST_COLUMNS]]
    if repeats := [index for index, key in enumerate(columns) if key and key in columns[:index]]:
        raise Invalid(
            Problem(
                (), f"Row {first}, column {letters(index)}: “{header[index][:60]}” repeats an earlier column."
            )
            for index in repeats
        )
    rows = list(islice((row for row in _rows(text, separator) if row[0] > first), most + MOST_TOTALS + 1))
    totals: list[int] = []
    while len(rows) > 1 and len(totals) < MOST_TOTALS and _is_totals(rows[-1][1], columns.index("name")):
        totals.insert(0, rows.pop()[0])
    if not 0 < len(rows) <= most:
        raise Invalid.because(f"The file needs from 1 to {most:,} {noun}s, one a row, below its header.")
    return Spreadsheet(fields, first, header, columns, rows, totals)


def _is_totals(cells: list[str], name_column: int) -> bool:
    """Sums that happen to be within a sheet's limits would otherwise become a sheet."""
    if name := "".join(cells[name_column : name_column + 1]):
        return bool(TOTALS.fullmatch(bare(name)))
    return all(bare(cell).isdigit() or TOTALS.fullmatch(bare(cell)) for cell in cells if bare(cell))


def nearest(label: str, fields: Fields) -> str:
    """The label that this one may be a misspelling of."""
    keys = keys_by_label(fields)
    close = get_close_matches(bare(label)[:60], keys, 1, cutoff=0.8)
    return fields[keys[close[0]]].label if close else ""


def letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Numbered as a spreadsheet numbers them, without those that are empty or only a ruled line."""
    number = 0
    if separator == "\t":
        text = OPENING_QUOTE.sub(_quoted, text)
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        for number, cells in enumerate(reader, 1):
            if any(map(bare, cells)):
                yield number, [unguarded(cell).strip() for cell in cells]
    except csv.Error as error:
        raise Invalid.because(
            f"Row {number + 1} is not valid CSV: {error}. Check its quotation marks."
        ) from error


def _quoted(cell: re.Match[str]) -> str:
    return '"{}"'.format(cell[0].replace('"', '""')) if cell["typed"] else cell[0]


def _header(text: str, keys: dict[str, str]) -> tuple[str, Row]:
    """The row with a Name column and the most other labels, under whichever separator finds it."""
    best, most = None, 0
    for separator in SEPARATORS:
        try:
            for row in islice(_rows(text, separator), HEADER_WITHIN):
                known = {keys.get(bare(cell)) for cell in row[1][:MOST_COLUMNS]} - {None}
                if "name" in known and len(known) > most:
                    best, most = (separator, row), len(known)
        except Invalid:
            continue  # quotation marks look wrong under every separator but the true one
    if best is None:
        raise Invalid.because(f"None of the first {HEADER_WITHIN} rows is a header with a “Name” column.")
    return best
