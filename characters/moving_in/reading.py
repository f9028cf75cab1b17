"""Many players' characters, read from a spreadsheet's rows, from pasted sheets, or from both."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from characters import kit, levels
from characters.content import NAME_LENGTH, Content
from characters.editor import Editor
from characters.exchange import pasted
from characters.exchange.labels import ParsedSheet, bare, kit_text, value_of
from characters.exchange.layout import PastedLayout
from characters.exchange.table import letters, nearest, read_table
from characters.models import profiles
from characters.presenters.facts import sheet_facts
from pbpsite.communities.models import Member
from pbpsite.posts.markup import without_html, without_markup
from pbpsite.rules.inputs.fields import Field, Text, clean_each, fold
from pbpsite.rules.problems import Invalid
from pbpsite.web.forms.declared.submission import with_its_row

MOST_CHARACTERS, MOST_OFFERS = 200, 60
PLAYER = "claim:player"
EXTRA = {
    PLAYER: Text(
        "Player",
        NAME_LENGTH,
        optional=True,
        aliases=("Played by", "Player name", "Member", "Username", "User", "OOC name", "Forum name"),
    )
}
MOST_ABOVE_A_NAME = 12  # lines of a sheet
DIVIDER = "+++"
_ONLY_OPENING_TAGS = re.compile(r"(?:\s*\[[^/\[\]][^\[\]]*\])+\s*")
_MARKS = re.compile(r"\[\w+|^#+|^[-=_*~]{3}")
_CONTACT = re.compile(r"e-?mail|phone|password|\bip\b", re.IGNORECASE)
_PROSE = re.compile(r"history|backstory|background|personality|appearance|notes", re.IGNORECASE)


class LabelUse(StrEnum):
    FIELD, OTHER, NONE = "field", "other", "none"


@dataclass
class UnknownLabel:
    """A label that no field has, and what was written under it."""

    label: str
    texts: list[str] = field(default_factory=list)
    in_table: bool = False
    resembles: str = ""

    @property
    def long(self) -> bool:
        is_prose = any("\n" in text or len(text) > profiles.SHORT // 2 for text in self.texts)
        return is_prose or bool(_PROSE.search(self.label))

    @property
    def likely_use(self) -> LabelUse:
        if _CONTACT.search(self.label):  # a profile is as public as its community
            return LabelUse.NONE
        return LabelUse.FIELD if self.in_table or len(self.texts) > 1 else LabelUse.OTHER


@dataclass
class ImportedSheet:
    place: str
    parsed: ParsedSheet = field(default_factory=ParsedSheet)
    problems: list[str] = field(default_factory=list)  # which a GM may let pass
    errors: list[str] = field(default_factory=list)
    content: Content = field(default_factory=lambda: Content(""))
    player: str = ""
    level: int | None = None
    facts: list[tuple[str, str]] = field(default_factory=list)  # everything that it says, by label


class BatchReader:
    def __init__(self, gm: Member, rows: str, sheets: str) -> None:
        self.gm, self.rows, self.sheets = gm, rows, sheets
        self.defined = profiles.defined(gm.community)
        self.note = ""  # on the rows, once they are read

    def offers(self) -> dict[str, UnknownLabel]:
        """By bare label, in the order first met."""
        editor, found = (
            Editor(self.gm, npc=False, as_gm=True),
            defaultdict[str, UnknownLabel](lambda: UnknownLabel("")),
        )
        rows = list(self._from_rows(editor, {}))
        for index, each in enumerate([*rows, *self._from_sheets(editor, {})]):
            for label, text in _with_headings(each.parsed.unmatched):
                if text and bare(label) and len(label) <= profiles.LABEL_LENGTH:
                    offer = found[bare(label)]
                    offer.label, offer.in_table = offer.label or label, offer.in_table or index < len(rows)
                    offer.texts.append(text)
        commonest = sorted(found, key=lambda key: -len(found[key].texts))[:MOST_OFFERS]
        return {
            key: replace(offer, resembles=nearest(offer.label, editor.sheet_fields))
            for key, offer in found.items()
            if key in commonest
        }

    def newcomers(self, new: list[UnknownLabel], uses: Mapping[str, LabelUse]) -> list[ImportedSheet]:
        """A pasted sheet that has a row's name adds to that row."""
        fields = profiles.extended(self.defined, [(offer.label, offer.long) for offer in new])
        editor = Editor(self.gm, npc=False, as_gm=True, profile=fields)
        found = list(self._from_rows(editor, uses))
        rows = {fold(each.parsed.values.get("name", "")): each for each in found}
        for sheet in self._from_sheets(editor, uses):
            if (name := fold(sheet.parsed.values.get("name", ""))) and (row := rows.pop(name, None)):
                _merge(row, sheet, editor)
            else:
                found.append(sheet)
        if len(found) > MOST_CHARACTERS:
            raise Invalid.because(f"That is more than {MOST_CHARACTERS} characters. Import them in parts.")
        for each in found:
            _finish(each, editor)
        self._check_names(found, editor)
        return found

    def _from_rows(self, editor: Editor, uses: Mapping[str, LabelUse]) -> Iterator[ImportedSheet]:
        if not self.rows.strip():
            return
        table = read_table(self.rows, EXTRA | editor.importable, MOST_CHARACTERS, "character")
        self.note = table.note
        for number, cells in table.rows:
            each = ImportedSheet(f"Row {number}")
            for key, cell in table.filled(cells).items():
                declared, column = table.fields[key], letters(table.columns.index(key))
                try:
                    each.parsed.values[key] = declared.clean(value_of(declared, cell))
                except Invalid as invalid:
                    each.problems += [f"Column {column}: {problem.message}" for problem in invalid.problems]
                    each.parsed.keep("", profiles.labelled(declared.label, cell))
            for index, label in table.unknown:
                if index < len(cells) and cells[index] and uses.get(bare(label)) != LabelUse.NONE:
                    each.parsed.keep(label, cells[index])
            for index, cell in table.strays(cells):
                each.problems.append(f"Column {letters(index)}: “{cell[:60]}” has no header.")
                each.parsed.keep("", cell)
            yield each

    def _from_sheets(self, editor: Editor, uses: Mapping[str, LabelUse]) -> Iterator[ImportedSheet]:
        unwanted = {label for label, use in uses.items() if use == LabelUse.NONE}
        for number, text in enumerate(_divided(self.sheets, PastedLayout(editor.importable)), 1):
            each = ImportedSheet(f"Sheet {number}")
            try:
                if len(text) > pasted.LONGEST:
                    raise Invalid.because(f"A sheet can have at most {pasted.LONGEST:,} characters.")
                each.parsed = pasted.read_pasted(editor, text, EXTRA, unwanted)
            except Invalid as invalid:
                each.errors.append(str(invalid))
            for written, why in each.parsed.left_out:
                each.problems.append(f"“{written[:80]}” cannot be used: {why.removesuffix('.')}.")
                each.parsed.keep("", written)
            yield each

    def _check_names(self, found: list[ImportedSheet], editor: Editor) -> None:
        """The GM holds them all at first, so no two can share a name."""
        held = dict.fromkeys(editor.taken_names(), "You already hold a character")
        others = set(self.gm.community.characters.players().active().values_list("folded_name", flat=True))
        for each in found:
            name = each.content.name
            if holder := held.get(fold(name)):
                each.errors.append(f"{holder} called {name}.")
            elif fold(name) in others:
                each.problems.append(f"Someone here already has a character called {name}.")
            if name:
                held.setdefault(fold(name), f"{each.place} is also a character")


def _with_headings(lines: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """A word such as Personality, alone on its line, is the label of the line below."""
    for (label, text), (_, below) in pairwise([*lines, ("", "")]):
        yield (text, below) if not label and _PROSE.fullmatch(text) else (label, text)


def _merge(row: ImportedSheet, sheet: ImportedSheet, editor: Editor) -> None:
    fields: dict[str, Field] = EXTRA | editor.importable
    row.place += f" and {sheet.place.lower()}"
    row.problems += sheet.problems
    row.parsed.assumed += sheet.parsed.assumed
    for key, value in sheet.parsed.values.items():
        if key == profiles.OTHER.name:
            row.parsed.keep("", value)
        elif fold(row.parsed.values.setdefault(key, value)) != fold(value):
            row.problems.append(f"The row and the sheet differ on {fields[key].label}. The row's is used.")
            row.parsed.keep(fields[key].label, _in_words(value, editor))


def _in_words(value: object, editor: Editor) -> str:
    if isinstance(value, list):
        return "; ".join(_in_words(each, editor) for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(each, editor)}" for key, each in value.items() if each)
    return editor.entries.get(str(value), str(value))


def _finish(each: ImportedSheet, editor: Editor) -> None:
    fields = EXTRA | editor.importable
    missing = {key: value for key, value in editor.suggested.items() if key not in each.parsed.values}
    each.parsed.assumed += [f"{fields[key].label} is taken to be {value}." for key, value in missing.items()]
    values, faults = clean_each(fields, missing | each.parsed.values)
    for fault in faults:
        # A text that is too long would be lost, so it cannot be let pass.
        fatal = isinstance(fields.get(str(fault.path[0])), Text) and (
            fault.path[0] == "name" or fault.path[0] in each.parsed.values
        )
        (each.errors if fatal else each.problems).append(with_its_row(fields, fault))
    each.problems += [with_its_row(fields, problem) for problem in editor.rule_problems(values)]
    content = editor.content(values)
    each.content = replace(content, sheet=levels.once_approved(editor.system, content.sheet, npc=False))
    each.player, each.level = values.get(PLAYER, ""), levels.level_of(editor.system, each.content.sheet)
    facts = [(it.field.label, it.text) for it in sheet_facts(editor.system, each.content.sheet)]
    facts += [(kit.LABEL, kit_text([(editor.entries[pk], number) for pk, number in content.kit.items()]))]
    facts += [(it.label, content.profile.get(it.key, "")) for it in editor.profile]
    each.facts = [(label, text) for label, text in [*facts, ("Description", content.description)] if text]


def _divided(text: str, layout: PastedLayout) -> list[str]:
    """At each divider or, if there is none, where each sheet's Name line and its heading begin."""
    lines = without_html(text).splitlines()
    cuts = [index for index, line in enumerate(lines) if line.strip() == DIVIDER]
    if not cuts:
        names = [index for index, line in enumerate(lines) if "name" in line.lower() and _names(line, layout)]
        _refuse_too_many(names)
        opening = [line for line in lines[: names[0] if names else 0] if line.strip()][:MOST_ABOVE_A_NAME]
        cuts = [_start(lines, above, name, opening) for above, name in pairwise(names)]
    _refuse_too_many(cuts)
    parts = ("\n".join(lines[start:end]) for start, end in zip([0, *cuts], [*cuts, None], strict=True))
    return [part for part in parts if bare(part)]


def _refuse_too_many(found: list[int]) -> None:
    if len(found) > MOST_CHARACTERS:
        raise Invalid.because(f"That is more than {MOST_CHARACTERS} sheets. Import them in parts.")


def _names(line: str, layout: PastedLayout) -> bool:
    texts = without_markup(re.sub(r"(?i)name(?=\[/b\] \w|\*\* \w)", "name:", line[:500]))
    return any(
        layout.line(piece).key == "name" for text in texts for piece in layout.pieces(text.lstrip("-*#• "))
    )


def _label(line: str) -> str:
    return bare(" ".join(without_markup(line[:500])).partition(":")[0])


def _start(lines: list[str], above: int, name: int, opening: list[str]) -> int:
    """`opening` is what the first sheet has before its name. Another starts at a line like its first."""
    nearby = [index for index in range(name - 1, above, -1) if lines[index].strip()][: len(opening) + 1]
    start = next(
        (index for index in nearby if opening and _alike(lines[index], opening[0], lines[name])), name
    )
    while start > above + 1 and _ONLY_OPENING_TAGS.fullmatch(lines[start - 1][:500]):
        start -= 1
    return start


def _alike(line: str, first: str, name_line: str) -> bool:
    """By label or, for a title, by its markup or by being the character's name."""
    label, marks = _label(line), _MARKS.findall(line[:500])
    if ":" in first and _label(first):
        return label == _label(first)
    is_title = bool(label) and (
        label == _label(first) or bare(" ".join(without_markup(name_line[:500]))).endswith(label)
    )
    return is_title or (bool(marks) and marks == _MARKS.findall(first[:500]))
