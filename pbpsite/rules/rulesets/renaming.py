"""Changing a label, with every formula and sentence that uses it. Keys never change."""

from collections import defaultdict

from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.compiling import tables
from pbpsite.rules.rulesets.compiling.program import BRACES, Program
from pbpsite.rules.rulesets.format.battles import Step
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
    mentions = _mentions(program, path, old)
    _respell(ruleset, mentions, label)
    for index, check in enumerate(ruleset.checks):  # a stat's own roll button
        is_free = all(name_key(each.label) != name_key(label) for each in ruleset.checks)
        if check.label == old and ("checks", index, "roll") in mentions and is_free:
            check.label = label
    if path[-1] == "row":
        _rename_in_sentences(ruleset, old, label)
    if "options" in path:
        key, options = by_path[path].holder.key, by_path[path[:-3]].value.options
        if any(key_from(each.label) == key != each.key for each in options):
            _rename_headings(ruleset, old, label)
        elif key_from(old) != key:  # the key serves too for another choice that has the same option
            _rename_headings(ruleset, old, key)
    put(by_path[path], label)
    return ruleset


def set_free(program: Program, path: Path) -> RuleSet:
    """A copy that calls this part only by its label, so that another part can take its old name."""
    part = next(place.holder for place in places(program.ruleset) if place.path == path)
    ruleset = stored.copy(program.ruleset)
    _respell(ruleset, _mentions(program, path, part.label), part.label)
    if "options" in path:
        _rename_headings(ruleset, part.key, part.label)
    return ruleset


def _respell(ruleset: RuleSet, mentions: dict[Path, set[Span]], label: str) -> None:
    for place in places(ruleset):
        if spans := mentions.get(place.path):
            text = place.value
            for start, end in sorted(spans, reverse=True):
                text = text[:start] + spelled(label) + text[end:]
            put(place, text)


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


def _rename_headings(ruleset: RuleSet, old: str, new: str) -> None:
    for table in ruleset.tables:
        rows = tables.rows_in(table.cells)
        if any(key_from(cell) == key_from(old) for row in rows for cell in row):
            rows = [[new if key_from(cell) == key_from(old) else cell for cell in row] for row in rows]
            table.cells = "\n".join(" | ".join(row) for row in rows)
