"""Reads a sheet of `Label: value` lines, as copied from a forum."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from characters.editor import Editor
from characters.exchange.labels import Reading, bare, is_list, keys_by_label, value_of
from pbpsite.posts import read_back
from pbpsite.rules.fields import Field, Number, Rows, Text
from pbpsite.rules.problems import Invalid

LONGEST = 50_000
_BULLET = re.compile(r"^(?:[-+•·▪►#]+|\d{1,2}[.)]) ")
_LABELLED = re.compile(r"([^:：=]{1,60})[:：=](?!//)(.*)")
_LOOSELY_LABELLED = re.compile(r"([^\d,;]{1,60}?)(?: [-–—] |[ ,;]+(?=[+-]?\d))(.*)")
_NUMBER = r"[+\-−]?\d{1,12}(?:\.\d{1,6})?"
_WORDED_NUMBER = re.compile(
    rf"(?:level|lvl|lv|rank|stage)?\.? ?({_NUMBER})(?: ?/ ?({_NUMBER}))?(?![\d,./]*\d)", re.IGNORECASE
)


@dataclass
class Line:
    key: str | None
    start: str
    beside: str = ""  # what follows the label, known or not
    below: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join([self.start, *self.below])

    @property
    def value(self) -> str:
        return "\n".join([self.beside, *self.below]).strip()


def read_pasted(editor: Editor, text: str) -> Reading:
    fields, reading = {**editor.locked, **editor.fields}, Reading()
    plain = (_BULLET.sub("", line) for line in read_back(text).split("\n"))
    for line in _lines(chain.from_iterable(map(editor.system.sheets.relabel, plain)), fields):
        if line.key is None:
            reading.leave_out(line.text, "no field has this label")
        elif line.key in editor.locked:
            reading.leave_out(line.text, "only a GM sets this")
        elif line.value:
            try:
                _take(reading, line, line.key, fields[line.key])
            except Invalid as invalid:
                reading.leave_out(line.text, str(invalid))
    if not reading.values:
        labels = ", ".join(each.label for each in editor.fields.values())
        raise Invalid.because(f"No line has the form “Label: value” with one of these labels: {labels}.")
    reading.values = editor.system.sheets.implied(reading.values) | reading.values
    return reading


def _lines(plain: Iterable[str], fields: dict[str, Field]) -> list[Line]:
    keys, lines = keys_by_label(fields), list[Line]()
    for piece in _pieces(plain, keys):
        line = _line(piece, keys)
        if lines and (key := lines[-1].key) and _continues(lines[-1], fields[key], line):
            lines[-1].below.append(piece)
        else:
            lines.append(line)
    return lines


def _continues(above: Line, declared: Field, line: Line) -> bool:
    """A label alone on its line takes the line below or, for a list or a long text, all those below."""
    if line.key:
        return False
    if isinstance(declared, Text) and declared.multiline:
        return not (above.beside and line.beside)
    return not (above.beside or line.beside) and (is_list(declared) or not above.below)


def _pieces(plain: Iterable[str], keys: dict[str, str]) -> Iterator[str]:
    for line in plain:
        cells = [cell.strip() for cell in line.split("|") if cell.strip()]
        if len(cells) == 2 and bare(cells[0]) in keys:  # a row of a table
            yield f"{cells[0].rstrip(':')}: {cells[1]}"
        elif all(_line(cell, keys).key for cell in cells):
            yield from cells
        elif bare(line):
            yield line


def _line(text: str, keys: dict[str, str]) -> Line:
    if key := keys.get(bare(text)):
        return Line(key, text)
    labelled = _LABELLED.fullmatch(text)
    for match in (labelled, _LOOSELY_LABELLED.fullmatch(text)):
        if match and (key := keys.get(bare(match[1]))):
            return Line(key, text, match[2].strip())
    return Line(None, text, text if labelled and "(" not in labelled[1] else "")


def _take(reading: Reading, line: Line, key: str, declared: Field) -> None:
    raw: Any = (
        _number(reading, line, declared) if isinstance(declared, Number) else value_of(declared, line.value)
    )
    if isinstance(declared, Rows):
        earlier = reading.values.get(key, [])
        if len(earlier) + len(raw) > declared.most:
            raise Invalid.because(f"there is room for {declared.most}")
        reading.values[key] = earlier + _rows(reading, declared, raw)
    elif is_list(declared):
        reading.values[key] = list(dict.fromkeys(reading.values.get(key, []) + declared.clean(raw)))
    else:
        # Text that is too long goes into the form all the same, to be shortened there.
        value = raw if isinstance(declared, Text) else declared.clean(raw)
        if reading.values.setdefault(key, value) != value:
            raise Invalid.because(f"{declared.label} was already given")


def _rows(reading: Reading, declared: Rows, raw: list[Any]) -> list[Any]:
    rows = []
    for row in raw:
        try:
            rows += declared.read([row])
        except Invalid as invalid:
            reading.leave_out(str(next(iter(row.values())) if isinstance(row, dict) else row), str(invalid))
    return rows


def _number(reading: Reading, line: Line, declared: Number) -> str:
    """`Level 3`, `3 (average)`, `3/5` on a scale of five, or a stat block's `current / base`."""
    match = _WORDED_NUMBER.match(line.value)
    if match is None or match[1] == line.value:
        return line.value
    number = match[2] if match[2] and match[2] != str(declared.most) else match[1]
    declared.read(number)
    reading.assumed.append(f"“{line.text}” was read as {number}.")
    return number
