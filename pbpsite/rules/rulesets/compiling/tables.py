"""A table's pasted cells, as something to look values up in."""

import csv
import math
import re
from collections.abc import Callable

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.notation import NotationError
from pbpsite.dice.numbers import Number
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.format.characters import Table
from pbpsite.rules.rulesets.format.fields import key_from

_RANGE = re.compile(r"(?P<least>-?\d{1,9})(?: *(?:-|–|to|\.\.) *(?P<most>-?\d{1,9})|(?P<up> *\+))?", re.ASCII)
_NO_CELLS = re.compile(r"[-\s|:]*|```\w*")
_TOTALS = {"total", "totals", "grand_total", "sum", "average"}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}", re.ASCII)
_FRACTIONS = str.maketrans({"½": "0.5", "¼": "0.25", "¾": "0.75", "\N{MINUS SIGN}": "-"})


def rows_in(text: str) -> list[list[str]]:
    """Cells as a spreadsheet or a Markdown table gives them, without empty rows or empty cells at the end."""
    lines = [line for line in text.splitlines() if not _NO_CELLS.fullmatch(line)]
    if all(line.lstrip().startswith("|") for line in lines):
        lines = [line.strip()[1:] for line in lines]
    separator = next((mark for mark in "\t|;" if mark in text), ",")
    rows = [
        [cell.strip() for cell in row] for line in lines for row in csv.reader([line], delimiter=separator)
    ]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return [row for row in rows if row]


def _is_heading(row: list[str]) -> bool:
    return len(row) > 1 and not re.search(r"\d|^d[%f]", "".join(row[1:]).translate(_FRACTIONS))


def _grid(table: Table) -> list[list[str]]:
    """Without a margin or a title, and with a first row of headings."""
    rows = rows_in(table.cells)
    while len(rows) > 1 and not any(row[0] for row in rows[1:]):  # the first line was stripped on saving
        rows = [row if row[0] else row[1:] for row in rows]
    top = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    chart, width = table.by == "two_choices", max(map(len, rows), default=0)
    if top and (_is_heading(rows[top]) or (width > 2 if chart else not re.search(r"\d", str(rows[:top])))):
        del rows[:top]
    if chart and rows and len(rows[0]) < width:
        rows[0].insert(0, "")  # the corner
    elif not chart and not (rows and len(rows[0]) == 2 and _is_heading(rows[0])):
        rows.insert(0, ["For", "Value"])
    return rows


class LookUp:
    """Raises `Invalid`. `keys_of` gives the keys of the options that a heading may mean."""

    def __init__(self, table: Table, keys_of: Callable[[str], set[str]]) -> None:
        self.cells: dict[str, Formula] = {}
        self.otherwise = self._cell(table.otherwise, "Anything else")
        self.ranges: list[tuple[float, float, Formula]] = []
        self.chosen: dict[tuple[str, ...], Formula] = {}
        self._keys_of, self._by = keys_of, table.by
        self.headings, *rows = _grid(table) or [[]]
        self.rows = [row for row in rows if not self._says_nothing(row)]
        if table.by == "two_choices":
            self._read_chart()
            return
        if not self.rows:
            raise Invalid.because("No row has a value. Each needs two cells, as in 1-4 | 2.")
        for row in self.rows:
            if len(row) != 2:
                raise Invalid.because(f"The row for “{row[0][:40]}” needs two cells, as in 1-4 | 2.")
            value = self._cell(row[1], row[0])
            if table.by == "number":
                self._add_range(row[0], value)
            else:
                self.chosen |= {(key,): value for key in self._keys(row[0])}

    def _says_nothing(self, row: list[str]) -> bool:
        """A row whose value was left blank, or a spreadsheet's total. An option may be called Total."""
        key = key_from(row[0])
        known = _RANGE.fullmatch(row[0]) if self._by == "number" else self._keys_of(key)
        return len(row) == 1 if known else key in _TOTALS

    def find(self, *wanted: Number | str) -> Formula:
        if isinstance(number := wanted[0], str):
            return self.chosen.get(tuple(map(str, wanted)), self.otherwise)
        whole = math.floor(number)
        return next((value for least, most, value in self.ranges if least <= whole <= most), self.otherwise)

    def _read_chart(self) -> None:
        if not self.rows:
            raise Invalid.because("This needs a row of headings, and at least one row of values under it.")
        headings = self.headings[1:]
        for label, *values in self.rows:
            for heading, text in zip(headings, values, strict=False):
                if text:
                    value = self._cell(text, label)
                    self.chosen |= {(a, b): value for a in self._keys(label) for b in self._keys(heading)}
            if len(values) > len(headings):
                raise Invalid.because(f"The row for “{label[:40]}” has more cells than there are headings.")

    def _keys(self, heading: str) -> set[str]:
        if keys := self._keys_of(key_from(heading)):
            return keys
        raise Invalid.because(f"No choice on the sheet has an option called “{heading[:40]}”.")

    def _add_range(self, text: str, value: Formula) -> None:
        if not (match := _RANGE.fullmatch(text.translate(_FRACTIONS))):
            raise Invalid.because(f"“{text[:40]}” is not a range. Write 3, 3-5 or 6+.")
        least = int(match["least"])
        most = math.inf if match["up"] else int(match["most"] or least)
        if most < least:
            raise Invalid.because(f"The range {text} runs backwards.")
        if any(least <= other_most and other_least <= most for other_least, other_most, _ in self.ranges):
            raise Invalid.because(f"The range {text} overlaps an earlier one.")
        self.ranges.append((least, most, value))

    def _cell(self, text: str, row: str) -> Formula:
        if text not in self.cells:
            try:
                self.cells[text] = Formula(_plain(text), {})
                self.cells[text].check_limits()
            except NotationError as error:
                why = f"“{text[:40]}”, in the row for “{row[:40]}”, must be a number or dice. {error.message}"
                raise Invalid.because(why) from None
        return self.cells[text]


def _plain(cell: str) -> str:
    """A spreadsheet may write 1500 as 1,500, and a half as 0,5."""
    text = cell.translate(_FRACTIONS)
    return text.replace(
        ",", "" if _THOUSANDS.fullmatch(text) else "." if _DECIMAL_COMMA.fullmatch(text) else ","
    )
