"""Reads a sheet as copied from a forum."""

import re
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from characters.editor import Editor
from characters.exchange.forum_text import COLON, FOOTER, LINK_TEXT
from characters.exchange.labels import ParsedSheet, bare, is_list, items_of, value_of
from characters.exchange.layout import NUMBER, PastedLayout, WrittenField
from characters.models.profiles import OTHER
from pbpsite.posts.markup import addresses, unescaped, without_markup
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Number, Rows, Several, Text
from pbpsite.rules.problems import Invalid

LONGEST = 50_000
_BULLET = re.compile(r"^(?:[-+*–—]+ |[•·▪►◦‣] ?|-(?=[^\W\d])|\d{1,2}[.)] )")
_HEADING = re.compile(r"^#+ ")
_BOLD_START = re.compile(
    r"^(?:\[b\]|\*\*)([\w ]{1,40})(?:\[/b\]|\*\*)(?= [^\W\d])", re.IGNORECASE | re.MULTILINE
)
_WORDED_NUMBER = re.compile(
    rf"[(\[\"“]?(?:level|lvl|lv|rank|stage)?\.? ?({NUMBER})(?: ?/ ?({NUMBER}))?(?![\d,./]*\d)", re.IGNORECASE
)


def read_pasted(
    editor: Editor, text: str, extra: Fields | None = None, unwanted: Collection[str] = ()
) -> ParsedSheet:
    """`extra` are fields beside the sheet's own, and `unwanted` the bare labels of lines to leave out."""
    fields, parsed = {**(extra or {}), **editor.locked, **editor.importable}, ParsedSheet()
    layout, profile = PastedLayout(fields), {each.name for each in editor.profile}
    text = _BOLD_START.sub(lambda bold: f"{bold[0]}:" if layout.named(bold[1]) else bold[0], text)
    for line in _Reader(editor, layout, parsed).lines(without_markup(text)):
        written = unescaped(line.text)
        if line.key is None and bare(line.label) in unwanted:
            continue
        if line.key is None and not profile:
            parsed.leave_out(written, "no field has this label")
        elif line.key == OTHER.name:
            parsed.keep("", unescaped(line.value))
        elif line.key is None or (line.key in profile and line.key in parsed.values):
            parsed.keep(unescaped(line.label), unescaped(line.value if line.label else line.text))
        elif line.key in editor.locked:
            _ask_for(parsed, editor, line, line.key)
        elif line.value:
            try:
                _take(parsed, line, line.key, fields[line.key])
            except Invalid as invalid:
                parsed.leave_out(written, str(invalid))
    if not parsed.values.keys() - {OTHER.name}:
        _explain_nothing_read(parsed, editor)
    if profile:
        _keep_addresses(parsed, text, [key for key in parsed.values if key in {"description", *profile}])
    parsed.values = editor.system.sheets.implied(parsed.values) | parsed.values
    return parsed


def _explain_nothing_read(parsed: ParsedSheet, editor: Editor) -> None:
    """Prose alone is no fault where a profile can take it."""
    if parsed.unmatched:
        return
    if reasons := [why for _, why in parsed.left_out if why.endswith(".")]:
        raise Invalid.because(f"Nothing could be used. {reasons[0]}")
    labels = ", ".join(each.label for each in editor.fields.values())
    raise Invalid.because(f"No line has the form “Label: value” with one of these labels: {labels}.")


def _ask_for(parsed: ParsedSheet, editor: Editor, line: WrittenField, key: str) -> None:
    """Of the fields that only a GM sets, a first sheet may ask for its level."""
    declared, asked = editor.locked[key], {}
    if isinstance(declared, Number):
        with suppress(Invalid):
            asked = editor.asked_level(key, _number(ParsedSheet(), line, declared))
    parsed.values |= asked
    if not asked:
        parsed.leave_out(unescaped(line.text), "only a GM sets this")


def _keep_addresses(parsed: ParsedSheet, text: str, keys: list[str]) -> None:
    """Each goes after its link's words if the profile has them once, or else on a line of its own."""
    for words, url in dict.fromkeys(addresses(text)):
        if words == LINK_TEXT or any(url in parsed.values[key] for key in keys):
            continue
        places = [key for key in keys for _ in range(parsed.values[key].count(words) if words else 0)]
        if len(places) == 1:
            parsed.values[places[0]] = parsed.values[places[0]].replace(words, f"{words} ({url})")
        else:
            parsed.keep("", f"{words} ({url})" if words else url)


class _Reader:
    """Works out which field each line of the text belongs to."""

    def __init__(self, editor: Editor, layout: PastedLayout, parsed: ParsedSheet) -> None:
        self.relabel, self.layout, self.assumed = editor.system.sheets.relabel, layout, parsed.assumed
        self.headings = {f"{each.label}:": each.name for each in editor.profile if each.long}
        self.found: list[WrittenField] = []
        self.given: set[str | None] = set()

    def lines(self, texts: list[str]) -> list[WrittenField]:
        footer = next((index for index, text in enumerate(texts) if FOOTER.fullmatch(text)), None)
        if footer is None:
            self._read(texts)
            return self.found
        # The site wrote this: a field a line, the worked-out figures, the footer, then the long texts.
        above, below = [text for text in texts[:footer] if text], texts[footer + 1 :]
        self._read(above if not above or ":" in above[-1] else above[:-1], whole=True)
        self._read_long_texts(below)
        return self.found

    def _read_long_texts(self, texts: list[str]) -> None:
        """Each runs from its heading to the next, and the description to the end."""
        sections = [WrittenField("")]
        for text in texts:
            last = sections[-1]
            is_first = len(sections) == 1 and not any(last.below)
            if last.key == "description":
                last.below.append(text)
            elif key := self.headings.get(unescaped(text)):
                sections.append(WrittenField(text, text[:-1], key=key))
            elif (line := self.layout.line(text)).key == "description" and (
                is_first or text == "Description:"
            ):
                sections.append(line)
            else:
                last.below.append(f"{text[:-1]}:" if text.endswith(COLON) else text)
        self._read(sections[0].below)
        self.found += sections[1:]

    def _read(self, texts: list[str], *, whole: bool = False) -> None:
        rest, after_blank = deque(texts), False
        while rest:
            text = rest.popleft()
            if self._in_prose(text):
                self.found[-1].below.append(text)
            elif bare(text):
                self._place(text, rest, whole=whole, after_blank=after_blank)
            after_blank = not bare(text)

    def _place(self, text: str, rest: deque[str], *, whole: bool, after_blank: bool) -> None:
        plain = _plain(text)
        line, bulleted = self.layout.line(plain), bool(_BULLET.match(text))
        if self._is_item(line, bulleted=bulleted, after_blank=after_blank):
            self.found[-1].below.append(plain)
            return
        if self._read_table_of_items(plain, rest):
            return
        is_words = line.key and not isinstance(self.layout.fields[line.key], Number)
        for piece in [plain] if whole and is_words else self._table(plain, rest) or self._pieces(plain):
            line = self.layout.line(piece)
            if not self._continues(line):
                line.bulleted = bulleted
                self.found.append(line)
                self.given.add(line.key)
                continue
            above = self._above()
            if above and after_blank and not bulleted and (self.found[-1].below or isinstance(above, Text)):
                self.assumed.append(f"“{unescaped(text[:60])}” was read as part of {above.label}.")
            self.found[-1].below.append(piece)

    def _pieces(self, text: str) -> list[str]:
        return [
            piece for each in self._spelt_out([text]) for piece in self._spelt_out(self.layout.pieces(each))
        ]

    def _spelt_out(self, texts: list[str]) -> list[str]:
        """A system's shorthand can be a whole line, or one of several fields in it."""
        found = []
        for text in texts:
            relabelled = self.relabel(unescaped(text))
            found += [text] if relabelled == [unescaped(text)] else relabelled
        return found

    def _table(self, text: str, rest: deque[str]) -> list[str]:
        """If this is a row of labels, it takes the row of values below, past a ruled or blank line."""
        for gap in range(min(3, len(rest))):
            if bare(rest[gap]):
                pieces = self.layout.columns(text, rest[gap])
                for _ in range(gap + 1 if pieces else 0):
                    rest.popleft()
                return self._spelt_out(pieces)
        return []

    def _read_table_of_items(self, top: str, rest: deque[str]) -> bool:
        above = self._above()
        if not (isinstance(above, Rows) and isinstance(above.item, Group)) or self.found[-1].value:
            return False
        if not self.layout.item(above.item, top, top):
            return False
        while rest and (item := self.layout.item(above.item, top, rest[0])):
            if bare(rest.popleft()):
                self.found[-1].below.append(item)
        return True

    def _above(self) -> Field | None:
        return self.layout.fields.get(self.found[-1].key or "") if self.found else None

    def _in_prose(self, text: str) -> bool:
        """A long text keeps its lines as they were written, up to a field that has not been given."""
        if not (isinstance(above := self._above(), Text) and above.multiline):
            return False
        prose = self.found[-1]
        line = self.layout.line(next(iter(self._pieces(_plain(text))), ""))
        if line.key is None:
            return not (prose.beside and line.beside) and not self.layout.is_header(_plain(text))
        is_stat = isinstance(self.layout.fields[line.key], Number)
        if line.key in self.given or (is_stat and line.beside and not _WORDED_NUMBER.match(line.beside)):
            return not self.layout.is_header(_plain(text))
        if any(prose.below):
            self.assumed.append(
                f"“{unescaped(text[:60])}” was read as a field, not as more of the text above it."
            )
        return False

    def _is_item(self, line: WrittenField, *, bulleted: bool, after_blank: bool) -> bool:
        """Under a list's label, `- Fireball: 3 damage` and `Luck +1` are items, not fields."""
        if not ((above := self._above()) and is_list(above)) or (after_blank and line.key):
            return False
        heading = self.found[-1]
        if bulleted and not heading.bulleted:
            return True
        return bool(line.key) and line.is_bonus and ":" not in line.start and not heading.beside

    def _continues(self, line: WrittenField) -> bool:
        """A label alone on its line takes the line below or, unless it holds one value, all those below."""
        if line.label or not self.found or self.found[-1].beside or not self.found[-1].label:
            return False
        above = self._above()
        return above is None or is_list(above) or not self.found[-1].below


def _plain(text: str) -> str:
    """Without a bullet or a heading's mark, and with single spaces."""
    return re.sub(r"[^\S\t]+", " ", _HEADING.sub("", _BULLET.sub("", text))).strip()


def _take(parsed: ParsedSheet, line: WrittenField, key: str, declared: Field) -> None:
    text = unescaped(line.value)
    if isinstance(declared, Rows | Several):
        _add_items(parsed, parsed.values.setdefault(key, []), declared, text)
        return
    raw = _number(parsed, line, declared) if isinstance(declared, Number) else value_of(declared, text)
    # Text that is too long goes into the form all the same, to be shortened there.
    value = raw if isinstance(declared, Text) else declared.clean(raw)
    if parsed.values.setdefault(key, value) != value:
        raise Invalid.because(f"{declared.label} was already given")


def _add_items(parsed: ParsedSheet, items: list[Any], declared: Rows | Several, text: str) -> None:
    """One at a time, so that a bad one costs only itself."""
    for written, raw in items_of(declared, text):
        try:
            new = declared.read([raw]) if isinstance(declared, Rows) else [Choice.read(declared, raw)]
            if declared.most is not None and len(items) >= declared.most:
                raise Invalid.because(f"there is room for {declared.most}")
        except Invalid as invalid:
            parsed.leave_out(written, " ".join(problem.message for problem in invalid.problems))
        else:
            items += [item for item in new if isinstance(declared, Rows) or item not in items]


def _number(parsed: ParsedSheet, line: WrittenField, declared: Number) -> str:
    """`Level 3`, `3 (average)`, `3/5` on a scale of five, or a stat block's `current / base`."""
    text = re.sub(r"^([+\-−–]) (?=\d)", r"\1", line.value)
    match = _WORDED_NUMBER.match(text)
    if match is None:
        return text
    number = match[2] if match[2] and match[2] != str(declared.most) else match[1]
    declared.read(number)
    if bare(number) != bare(text):
        parsed.assumed.append(f"“{unescaped(line.text)}” was read as {number}.")
    return number
