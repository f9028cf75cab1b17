"""Changing a label, with every formula and sentence that uses it. Keys never change."""

from collections import defaultdict

from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.compiling import tables
from pbpsite.rules.rulesets.compiling.program import BRACES, Program
from pbpsite.rules.rulesets.format.battles import Step
from pbpsite.rules.rulesets.format.characters import Table
from pbpsite.rules.rulesets.format.fields import Sentence, key_from
from pbpsite.rules.rulesets.format.ruleset import RuleSet, places, put

Span = tuple[int, int]


def rename(program: Program, path: Path, label: str) -> RuleSet:
    """A changed copy, still to be checked. `path` leads to the text, as ("sheet", 1, "label") does."""
    ruleset = stored.copy(program.ruleset)
    by_path = {place.path: place for place in places(ruleset)}
    old = by_path[path].value
    if isinstance(by_path[path].holder, Step):  # every step that names this value names it anew
        named = [
            each for each in by_path.values() if each.path[-1] == "name" and isinstance(each.holder, Step)
        ]
        for place in named:
            if name_key(place.value) == name_key(old):
                put(place, label)
    for where, spans in _mentions(program, path, old).items():
        text = by_path[where].value
        for start, end in sorted(spans, reverse=True):
            text = text[:start] + spelled(label) + text[end:]
        put(by_path[where], text)
    if path[-1] == "row":
        _rename_in_sentences(ruleset, old, label)
    if "options" in path:
        for table in ruleset.tables:
            _rename_heading(table, old, by_path[path].holder.key)
    put(by_path[path], label)
    return ruleset


def _mentions(program: Program, path: Path, old: str) -> dict[Path, set[Span]]:
    value = program.names.values.get(name_key(old)) if path[-1] == "name" else None
    found: dict[Path, set[Span]] = defaultdict(set)
    for place, formula, offset in program.located:
        for use in formula.uses:
            if use.name.source == (value.source if value else path):
                found[place.path].add((offset + use.start, offset + use.end))
    return found


def _rename_in_sentences(ruleset: RuleSet, old: str, label: str) -> None:
    for place in places(ruleset):
        if isinstance(place.field, Sentence):
            text = BRACES.sub(
                lambda m: f"{{{label}}}" if name_key(m[1]) == name_key(old) else m[0], place.value
            )
            put(place, text)


def _rename_heading(table: Table, old: str, key: str) -> None:
    """To the option's key, which serves too for another choice that has the same option."""
    rows = tables.rows_in(table.cells)
    if key_from(old) != key and any(key_from(cell) == key_from(old) for row in rows for cell in row):
        rows = [[key if key_from(cell) == key_from(old) else cell for cell in row] for row in rows]
        table.cells = "\n".join(" | ".join(row) for row in rows)
