"""NPCs in a spreadsheet: one a row, under a header of field labels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.content import Content
from characters.editor import Editor
from characters.exchange.labels import kit_text, text_of_fact
from characters.exchange.table import Spreadsheet, letters, nearest, read_table
from characters.exchange.uploads import text_of
from characters.presenters.facts import sheet_facts
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.web.downloads import csv_file

MOST_ROWS = 1000
CATALOG_FIRST = Problem(
    (), "Some NPCs carry what the catalog lacks. Fill the catalog first, then import this again."
)


@dataclass(frozen=True)
class Bestiary:
    npcs: list[Content]
    ignored: list[str]  # headers
    note: str


def write_npcs(editor: Editor, npcs: Iterable[Content]) -> Iterator[bytes]:
    """A table that `read_npcs` takes back."""
    header = [each.label for each in editor.fields.values()]
    return csv_file(header, (_cells(editor, npc) for npc in npcs))


def read_npcs(editor: Editor, data: bytes) -> Bestiary:
    """Every row, or `Invalid` with every fault by row and column."""
    table = read_table(
        text_of(data, "In your spreadsheet, save it as “CSV UTF-8”."), editor.importable, MOST_ROWS, "NPC"
    )
    if misspelt := [
        f"Row {table.first}, column {letters(index)}: no field is called “{label[:60]}”. Is it “{meant}”?"
        for index, label in table.unknown
        if (meant := nearest(label, editor.importable))
    ]:
        raise Invalid(Problem((), each) for each in misspelt)  # or their values would be lost
    npcs, problems, lacks_entries = [], [], False
    taken = dict.fromkeys(editor.taken_names(), "The bestiary")
    for number, cells in table.rows:
        values, found = table.read_row(cells, editor.suggested)
        found += editor.rule_problems(values)
        if name := values.get("name"):
            if holder := taken.get(fold(name)):
                found.append(Problem(("name",), f"{holder} already has an NPC called {name}."))
            taken.setdefault(fold(name), f"Row {number}")
        problems += [table.located(number, problem) for problem in found]
        lacks_entries |= any(problem.path[-1:] == ("entry",) for problem in found)
        if not found:
            npcs.append(editor.content(values))
    if problems:
        raise Invalid([CATALOG_FIRST, *problems] if lacks_entries else problems)
    note = " ".join(filter(None, [table.note, *_assumed(editor, table)]))
    return Bestiary(npcs, [label[:60] for _, label in table.unknown], note)


def _assumed(editor: Editor, table: Spreadsheet) -> Iterator[str]:
    rows = [table.filled(cells) for _, cells in table.rows]
    for key, value in editor.suggested.items():
        if lacking := sum(key not in row for row in rows):
            yield f"{editor.fields[key].label} is taken to be {value} for {count(lacking, 'NPC')} with none."


def _cells(editor: Editor, npc: Content) -> list[str]:
    held = [(editor.entries[pk], quantity) for pk, quantity in npc.kit.items() if pk in editor.entries]
    texts = {fact.key: text_of_fact(fact) for fact in sheet_facts(editor.system, npc.sheet)}
    texts |= {"name": npc.name, "description": npc.description, "kit": kit_text(held)}
    return [texts[key] for key in editor.fields]
