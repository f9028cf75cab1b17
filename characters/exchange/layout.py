"""Finds the fields in a line or a table, however they are laid out, and gives each a line of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from characters.exchange.labels import bare, is_list, keys_by_label
from pbpsite.rules.inputs.fields import Field, Fields, Group, Number, Text

NUMBER = r"[+\-−–]?\d{1,12}(?:,\d{3}(?!\d)| \d{3}(?!\d))*(?:\.\d{1,6})?"
LONGEST_LABEL, LONGEST_HEADER = 6, 24  # words
TABLE_HEADINGS = {"stat", "stats", "attribute", "field", "value", "score", "points", "rank", "base", "total"}

_LABELLED = re.compile(r"([^:：=]{1,60})[:：=](?!//)(.*)")
_LOOSELY_LABELLED = re.compile(r"([^\d,;]{1,60}?)(?: [-–—] |[ ,;.(\[]+(?=[+\-−–]?\d))(.*)")
_NUMBERS = re.compile(rf"({NUMBER}(?: ?/ ?\d{{1,12}})?)")
_SIGNED = re.compile(r"[+\-−–]\d")
_COLON_OR_BRACKET = re.compile(r"[:：=](?!//)|[()]")
_WORD = re.compile(r"[^\s,;|/·•]+")
_VALUE = re.compile(rf"(?:\d{{1,3}}(?:,\d{{3}})+(?![\d,])|{_WORD.pattern})")
_SEPARATORS = ",;|/·•\t "


@dataclass
class WrittenField:
    """One field as it was written, whether or not its label is known."""

    start: str
    label: str = ""
    beside: str = ""
    key: str | None = None
    below: list[str] = field(default_factory=list)
    bulleted: bool = False

    @property
    def text(self) -> str:
        return " ".join([self.start, *self.below])

    @property
    def value(self) -> str:
        return "\n".join([self.beside, *self.below]).strip()

    @property
    def is_bonus(self) -> bool:
        """As in `Luck +1`, which in a list describes an item."""
        return bool(_SIGNED.match(self.beside))


class PastedLayout:
    def __init__(self, fields: Fields) -> None:
        self.fields, self.keys = fields, keys_by_label(fields)

    def named(self, label: str) -> Field | None:
        return self.fields.get(self.keys.get(bare(label), ""))

    def line(self, text: str) -> WrittenField:
        labelled = _LABELLED.fullmatch(text)
        if labelled and (key := self.keys.get(bare(labelled[1]))):
            return WrittenField(text, labelled[1].strip(), labelled[2].strip(), key)
        if key := self.keys.get(bare(text)):
            return WrittenField(text, text, "", key)
        if (loose := _LOOSELY_LABELLED.fullmatch(text)) and (key := self.keys.get(bare(loose[1]))):
            return WrittenField(text, loose[1], loose[2].strip(), key)
        if labelled and "(" not in labelled[1]:
            return WrittenField(text, labelled[1].strip(), labelled[2].strip())
        return WrittenField(text)

    def is_header(self, text: str) -> bool:
        labels = self._header(text)
        known = sum(self.named(label) is not None for label in labels)
        return known >= 2 and all(self._is_label(label) for label in labels if label)

    def _header(self, text: str) -> list[str]:
        return cells if len(cells := _cells(text)) > 1 else self._run_of_labels(text)

    def columns(self, top: str, under: str) -> list[str]:
        """A row of labels over a row of values, or nothing if these are not that."""
        labels = self._header(top)
        values = cells if len(cells := _cells(under)) > 1 else _VALUE.findall(under)
        if not (2 <= len(values) <= len(labels) and self.is_header(top)) or self.line(values[0]).key:
            return []
        if len(values) < len(labels) and "|" not in under:  # which is missing would be a guess
            return []
        return [_joined(label, value) for label, value in zip(labels, values, strict=False) if value]

    def item(self, group: Group, top: str, row: str) -> str:
        """A row of a table whose columns are an item's details, as `Axe (Damage bonus: 2)`."""
        keys, labels, cells = keys_by_label(group.fields), _cells(top), _cells(row)
        if len(cells) < 2 or not any(bare(label) in keys for label in labels[1:]):
            return ""
        details = [
            _joined(label, cell) for label, cell in zip(labels[1:], cells[1:], strict=False) if bare(cell)
        ]
        return f"{cells[0]} ({'; '.join(details)})" if details else cells[0]

    def pieces(self, text: str) -> list[str]:
        cells = _cells(text)
        filled = [cell for cell in cells if cell]
        if len(cells) > 1 and TABLE_HEADINGS.issuperset(map(bare, filled)):
            return []
        if len(cells) > 1 and (row := self._table_row(cells if "|" in text else filled)):
            return row
        text = text.strip("| \t")
        label, _, values = text.partition(":")
        return self.columns(label, values) or [
            piece for part in self._at_labels(text) for piece in self._run_of_stats(part) or [part]
        ]

    def _table_row(self, cells: list[str]) -> list[str]:
        labels, values = cells[::2], [*cells[1::2], ""]
        if len(cells) % 2 == 0 and all(self._is_label(label) for label in labels if label):
            return [_joined(label, value) for label, value in zip(labels, values, strict=False) if label]
        if self.named(cells[0]):
            return [_joined(cells[0], ", ".join(filter(None, cells[1:])))]
        filled = [cell for cell in cells if cell]
        return filled if all(self.line(cell).key for cell in filled) else []

    def _is_label(self, cell: str) -> bool:
        return bool(bare(cell)) and not self.line(cell).beside and not _NUMBERS.search(cell)

    def _run_of_labels(self, text: str) -> list[str]:
        """`Str Dex Base Speed`, if the text is mostly labels."""
        words, labels = _WORD.findall(text[:500]), []
        if len(words) > LONGEST_HEADER or (":" in text and not text.endswith(":")):
            return []
        while words:
            size = next((n for n in range(LONGEST_LABEL, 1, -1) if self.named(" ".join(words[:n]))), 1)
            labels.append(" ".join(words[:size]))
            del words[:size]
        return labels if 2 * sum(self.named(label) is not None for label in labels) > len(labels) else []

    def _run_of_stats(self, text: str) -> list[str]:
        """`Str 2 Dex 1` or `+2 Str, +1 Dex`, perhaps after a heading that is no field's."""
        line = self.line(text)
        if line.key and not isinstance(self.fields[line.key], Number):
            return []
        if line.label and not line.key and not _NUMBERS.match(line.beside):
            text = line.beside
        parts = _NUMBERS.split(text)
        words, numbers = parts[::2], parts[1::2]
        if bare(words[0]) and bare(words[-1]):
            return []
        labels = words[:-1] if bare(words[0]) else words[1:]
        stats = [label for label in labels if isinstance(self.named(label), Number)]
        if len(stats) < min(2, len(labels)) or not all(map(bare, labels)):
            return []
        if any(re.search(r"\(\w", label) for label in labels):
            return []
        if line.key and len(labels) == 1:
            return []
        return [
            _joined(label.strip(f"{_SEPARATORS}()[]=-–—"), n)
            for label, n in zip(labels, numbers, strict=True)
        ]

    def _at_labels(self, text: str) -> list[str]:
        """`Name: Wren Str: 2 Dex: 1`, cut before each label."""
        parts, start = [], 0
        colons = list(_colons(text))
        for previous, colon in pairwise(colons):
            cut = self._label_start(text, max(previous + 1, colon - 60), colon)
            head = text[start : min(cut or 0, start + 200)]
            if cut and self._ends_before(
                self.line(head), text[cut - 3 : cut], self.line(text[cut : colon + 20])
            ):
                parts.append(text[start:cut].rstrip(_SEPARATORS))
                start = cut
        return [*parts, text[start:]]

    def _label_start(self, text: str, start: int, colon: int) -> int | None:
        """Of the longest known label before the colon, or else of the words after a number or a bar."""
        for word in list(_WORD.finditer(text, start, colon))[-LONGEST_LABEL:]:
            if word[0][0].isalpha() and self.named(text[word.start() : colon]):
                return word.start()
        unknown = re.search(r"(?:\d[\s,;]|[|·•\t])\s*([^\W\d][^\d|·•\t]*)$", text[start:colon])
        return start + unknown.start(1) if unknown else None

    def _ends_before(self, first: WrittenField, gap: str, second: WrittenField) -> bool:
        declared, gap = self.fields.get(first.key or ""), gap.rstrip(" ")[-1:]
        if isinstance(declared, Text) and declared.multiline:
            return False
        if gap in ("|", "·", "•", "\t") or isinstance(declared, Number) or first.beside.isdigit():
            return True
        if not second.key or not (first.key or first.beside or gap == ":"):
            return False
        if declared and is_list(declared) and second.is_bonus:
            return False
        if isinstance(self.fields[second.key], Number):
            return bool(_NUMBERS.search(second.beside))
        return gap in (",", ";", "/") or bool(first.key and len(first.beside.split()) <= 3)


def _cells(text: str) -> list[str]:
    if "|" in text:
        return [cell.strip() for cell in text.removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in re.split(r"\t+", text)]


def _joined(label: str, value: str) -> str:
    return f"{label.rstrip(': ')}: {value.removeprefix(':').strip()}"


def _colons(text: str) -> Iterator[int]:
    """Those outside brackets."""
    depth = 0
    for mark in _COLON_OR_BRACKET.finditer(text):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if mark[0] != ")" and not depth:
            yield mark.start()
