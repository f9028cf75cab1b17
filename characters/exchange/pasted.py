"""Reads a sheet of `Label: value` lines, as copied from a forum."""

import re
from dataclasses import dataclass, field
from typing import Any

from characters.editor import Editor
from characters.exchange.labels import ParsedSheet, bare, is_list, keys_by_label, split_at, value_of
from pbpsite.posts import read_back
from pbpsite.rules.inputs.fields import Field, Fields, Number, Rows, Text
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


def read_pasted(editor: Editor, text: str) -> ParsedSheet:
    fields, reading = {**editor.locked, **editor.fields}, ParsedSheet()
    for line in _lines(editor, read_back(text), fields, reading):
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


def _lines(editor: Editor, text: str, fields: Fields, reading: ParsedSheet) -> list[Line]:
    keys, lines, given, after_blank = keys_by_label(fields), list[Line](), set[str | None](), False
    for raw in text.split("\n"):
        relabelled = editor.system.sheets.relabel(_BULLET.sub("", raw))
        found = [_line(piece, keys) for each in relabelled for piece in _pieces(each, keys, fields)]
        if lines and _is_prose(lines[-1], fields):
            if not (found and _ends_prose(lines[-1], found[0], given)):
                lines[-1].below.append(raw)
                continue
            if found[0].key and any(lines[-1].below):
                reading.assumed.append(f"“{raw[:60]}” was read as a field, not as more of the text above it.")
        for line in found:
            if lines and (key := lines[-1].key) and _continues(lines[-1], fields[key], line):
                if after_blank and lines[-1].below and not _BULLET.match(raw):
                    reading.assumed.append(f"“{raw[:60]}” was read as part of {fields[key].label}.")
                lines[-1].below.append(line.start)
            else:
                lines.append(line)
                given.add(line.key)
        after_blank = not found
    return lines


def _is_prose(line: Line, fields: Fields) -> bool:
    """A long text keeps its lines as they were written, blank ones too."""
    declared = fields.get(line.key or "")
    return isinstance(declared, Text) and declared.multiline


def _ends_prose(prose: Line, line: Line, given: set[str | None]) -> bool:
    return line.key not in given if line.key else bool(prose.beside and line.beside)


def _continues(above: Line, declared: Field, line: Line) -> bool:
    """A label alone on its line takes the line below or, for a list, all those below."""
    return not (line.key or above.beside or line.beside) and (is_list(declared) or not above.below)


def _pieces(text: str, keys: dict[str, str], fields: Fields) -> list[str]:
    """One line can be a row of a table, or hold several fields."""
    cells = [cell.strip() for cell in text.split("|") if cell.strip()]
    if len(cells) == 2 and bare(cells[0]) in keys:
        return [f"{cells[0].rstrip(':')}: {cells[1]}"]
    if len(cells) != 1 and all(_line(cell, keys).key for cell in cells):
        return cells
    parts = [part for part in split_at(text, ",;") if part]
    if len(parts) > 1 and all(_is_a_field(_line(part, keys), fields) for part in parts):
        return parts
    return [cells[0] if len(cells) == 1 else text] if bare(text) else []


def _is_a_field(line: Line, fields: Fields) -> bool:
    """As opposed to an item of a list that happens to start with a label, such as a Focus crystal."""
    if not (line.key and line.beside):
        return False
    return isinstance(fields[line.key], Number) or bool(_LABELLED.fullmatch(line.start))


def _line(text: str, keys: dict[str, str]) -> Line:
    if key := keys.get(bare(text)):
        return Line(key, text)
    labelled = _LABELLED.fullmatch(text)
    for match in (labelled, _LOOSELY_LABELLED.fullmatch(text)):
        if match and (key := keys.get(bare(match[1]))):
            return Line(key, text, match[2].strip())
    return Line(None, text, text if labelled and "(" not in labelled[1] else "")


def _take(reading: ParsedSheet, line: Line, key: str, declared: Field) -> None:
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


def _rows(reading: ParsedSheet, declared: Rows, raw: list[Any]) -> list[Any]:
    rows = []
    for row in raw:
        try:
            rows += declared.read([row])
        except Invalid as invalid:
            reading.leave_out(str(next(iter(row.values())) if isinstance(row, dict) else row), str(invalid))
    return rows


def _number(reading: ParsedSheet, line: Line, declared: Number) -> str:
    """`Level 3`, `3 (average)`, `3/5` on a scale of five, or a stat block's `current / base`."""
    match = _WORDED_NUMBER.match(line.value)
    if match is None or match[1] == line.value:
        return line.value
    number = match[2] if match[2] and match[2] != str(declared.most) else match[1]
    declared.read(number)
    reading.assumed.append(f"“{line.text}” was read as {number}.")
    return number
