"""NPCs in a spreadsheet: one a row, under a header of field labels."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, zip_longest

from characters.content import Content
from characters.editor import Editor
from characters.exchange.labels import bare, keys_by_label, kit_text, text_of_fact, value_of
from characters.exchange.uploads import text_of
from characters.presenters.facts import sheet_facts
from pbpsite.rules.inputs.fields import Fields, Values, clean_each, fold
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.web.downloads import csv_file, unguarded
from pbpsite.web.forms.declared.places import with_its_row

MOST_ROWS = 1000
MOST_COLUMNS = 200
HEADER_WITHIN = 20  # rows: a title or notes may come first
SEPARATORS = ",;\t|"

TOTALS = {"total", "totals", "grandtotal", "sum"}
IGNORED = ""  # in place of a field's key, for a column that has a header of its own
CATALOG_FIRST = Problem(
    (), "Some NPCs carry what the catalog lacks. Fill the catalog first, then import this again."
)

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    npcs: list[Content]
    ignored: list[str]  # headers


def write_npcs(editor: Editor, npcs: Iterable[Content]) -> Iterator[bytes]:
    """A table that `read_npcs` takes back."""
    header = [each.label for each in editor.fields.values()]
    return csv_file(header, (_cells(editor, npc) for npc in npcs))


def read_npcs(editor: Editor, data: bytes) -> Table:
    """Every row, or `Invalid` with every fault by row and column."""
    text = text_of(data, "In your spreadsheet, save it as “CSV UTF-8”.")
    separator, (first, header) = _header(text, keys_by_label(editor.importable))
    columns = _columns(first, header, editor.importable)
    rows = list(islice((row for row in _rows(text, separator) if row[0] > first), MOST_ROWS + 1))
    if not 0 < len(rows) <= MOST_ROWS:
        raise Invalid.because(f"The file needs from 1 to {MOST_ROWS:,} NPCs, one a row, below its header.")
    _refuse_totals(rows, columns)
    npcs, problems, lacks_entries = [], [], False
    taken = dict.fromkeys(editor.taken_names(), "The bestiary")
    for number, cells in rows:
        values, found = _read_row(editor, columns, cells)
        if name := values.get("name"):
            if holder := taken.get(fold(name)):
                found.append(Problem(("name",), f"{holder} already has an NPC called {name}."))
            taken.setdefault(fold(name), f"Row {number}")
        problems += [_located(editor, columns, number, problem) for problem in found]
        lacks_entries |= any(problem.path[-1:] == ("entry",) for problem in found)
        if not found:
            npcs.append(editor.content(values))
    if problems:
        raise Invalid([CATALOG_FIRST, *problems] if lacks_entries else problems)
    return Table(npcs, [label[:60] for label, key in zip(header, columns, strict=False) if key == IGNORED])


def _cells(editor: Editor, npc: Content) -> list[str]:
    held = [(editor.entries[pk], quantity) for pk, quantity in npc.kit.items() if pk in editor.entries]
    texts = {fact.key: text_of_fact(fact) for fact in sheet_facts(editor.system, npc.sheet)}
    texts |= {"name": npc.name, "description": npc.description, "kit": kit_text(held)}
    return [texts[key] for key in editor.fields]


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Numbered as a spreadsheet numbers them, without those that are empty or only a ruled line."""
    number = 0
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


def _columns(number: int, header: list[str], fields: Fields) -> list[str | None]:
    """Other columns, such as notes, are ignored. A misspelt one is not, or its values would be lost."""
    if any(header[MOST_COLUMNS:]):
        raise Invalid.because(f"The file has more than {MOST_COLUMNS} columns.")
    keys, problems = keys_by_label(fields), []
    columns = [keys.get(bare(label), IGNORED) if label else None for label in header[:MOST_COLUMNS]]
    for index, (label, key) in enumerate(zip(header, columns, strict=False)):
        where = f"Row {number}, column {_letters(index)}"
        if key == IGNORED and (close := get_close_matches(bare(label)[:60], keys, 1, cutoff=0.8)):
            meant = fields[keys[close[0]]].label
            problems.append(Problem((), f"{where}: no field is called “{label[:60]}”. Is it “{meant}”?"))
        elif key and key in columns[:index]:
            problems.append(Problem((), f"{where}: “{label[:60]}” repeats an earlier column."))
    if problems:
        raise Invalid(problems)
    return columns


def _refuse_totals(rows: list[Row], columns: list[str | None]) -> None:
    """Sums that happen to be within a sheet's limits would otherwise join the bestiary."""
    number, cells = rows[-1]
    if len(rows) > 1 and bare(dict(zip(columns, cells, strict=False)).get("name", "")) in TOTALS:
        raise Invalid.because(f"Row {number} looks like totals. Delete it or, if it is an NPC, move it up.")


def _read_row(editor: Editor, columns: list[str | None], cells: list[str]) -> tuple[Values, list[Problem]]:
    filled = [(index, key, cell) for index, (key, cell) in enumerate(zip_longest(columns, cells)) if cell]
    raw = {key: value_of(editor.importable[key], cell) for _, key, cell in filled if key}
    values, problems = clean_each(editor.importable, raw)
    strays = [
        Problem((index,), f"“{cell[:60]}” has no header.") for index, key, cell in filled if key is None
    ]
    return values, [*strays[:1], *problems, *editor.rule_problems(values)]


def _located(editor: Editor, columns: list[str | None], number: int, problem: Problem) -> Problem:
    where, key = f"Row {number}", problem.path[0] if problem.path else None
    if isinstance(key, int):
        where += f", column {_letters(key)}"
    elif key in editor.importable:
        label = editor.importable[key].label
        where += (
            f", column {_letters(columns.index(key))} ({label})" if key in columns else f", no {label} column"
        )
    return Problem((), f"{where}: {with_its_row(editor.importable, problem)}")


def _letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
