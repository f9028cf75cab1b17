"""Proposes a sheet's fields from a list of names, or from a sheet as a forum wrote it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from pbpsite.dice.grammar.sums import name_key
from pbpsite.posts.markup import unescaped, without_markup
from pbpsite.rules.rulesets.compiling.tables import rows_in
from pbpsite.rules.rulesets.format.characters import LARGEST, Part, SheetField
from pbpsite.rules.rulesets.format.fields import LONGEST_LABEL, key_from
from pbpsite.rulesets.builder.draft.changing import row_name

MOST_FIELDS = 60
LONGEST_LINE = 500
USUAL_STAT = 3
HEALTH = {"hp", "health", "hit points", "hitpoints", "life", "vitality"}
_POOLS = HEALTH | {"mp", "mana", "sp", "energy", "chakra", "ki"}
_SKIPPED = {"name", "character", "character name", "player", "target", "user", "self"}
_HEADINGS = {"stat", "stats", "attribute", "attributes", "value", "score", "field"}
_WORDS = {"appearance", "history", "background", "personality", "bio", "race", "class", "gender", "notes"}
_LISTS = {"inventory", "items", "equipment", "gear", "weapons", "spells", "moves", "abilities", "skills"}

_WHOLE = r"[+-]?\d{1,3}(?:,\d{3})+|[+-]?\d{1,9}"
_DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
_AMOUNT = rf"{_DICE}|(?:{_WHOLE})(?: ?(?:/|-|to) ?(?:{_WHOLE}))?"
_NAME = r"[^\W\d][^\d:=,;|/()]{0,39}?"
_STAT = re.compile(
    rf"({_NAME})(?: ?[:=] ?| - | )({_AMOUNT})(?![\w])(?: ?\([^()]*\))?[ ,;/%.]*", re.IGNORECASE
)
_LABELLED = re.compile(r"([^:=]{1,40})[:=](?!//) ?(.*)")
_ITEM = re.compile(r"[-*•] ")
_DASHES = str.maketrans("−–—：\t\N{NO-BREAK SPACE}", "---:| ")


@dataclass
class Suggestion:
    fields: list[SheetField] = field(default_factory=list)
    values: dict[str, int | str] = field(default_factory=dict)  # as on the pasted sheet, by key
    pools: dict[str, str] = field(default_factory=dict)  # each one's name, with the key of its maximum


def propose(text: str) -> Suggestion:
    lines = [
        line.translate(_DASHES)[:LONGEST_LINE] for line in without_markup(text) if re.search(r"\w", line)
    ]
    pairs = _two_rows(text) or list(_pairs(lines)) or [(name, "") for name in _names(lines)]
    found = Suggestion()
    for written, value in pairs:
        label = " ".join(unescaped(written).strip(" #-*•.").split())[: LONGEST_LABEL - 4]
        taken = {*(each.key for each in found.fields), *map(key_from, found.pools)}
        wanted = (
            re.match(r"[^\W\d]", label) and name_key(label) not in _SKIPPED and key_from(label) not in taken
        )
        if wanted and len(found.fields) < MOST_FIELDS:
            _add(found, label, value.strip(), taken)
    keys = {each.key for each in found.fields}
    for each in found.fields:
        if each.kind == "list" and key_from(row := row_name(each.label)) not in keys | _SKIPPED:
            each.row = row
    return found


def _two_rows(text: str) -> list[tuple[str, str]]:
    """A row of names over a row of numbers, straight from a spreadsheet."""
    rows = rows_in(text)
    if len(rows) != 2 or re.search(r"[\d:=*\[]", "".join(rows[0])) or not any(map(_numbers, rows[1])):
        return []
    return list(zip_longest(rows[0], rows[1][: len(rows[0])], fillvalue="")) if len(rows[0]) > 2 else []


def _names(lines: list[str]) -> Iterator[str]:
    return (name for line in lines for name in re.split(r"[,;|/]| and ", line))


def _pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each label with its value. A list's value is a dash."""
    rows = [[cell.strip() for cell in line.strip("| ").split("|")] for line in lines]
    used, in_a_list = -1, False
    for index, cells in enumerate(rows):
        under = rows[index + 1] if index + 1 < len(rows) else [""]
        if index == used or _HEADINGS.issuperset(name_key(cell.rstrip(":")) for cell in cells):
            continue
        if in_a_list and _ITEM.match(cells[0]):
            continue
        if len(cells) == 1:
            pairs = list(_in_line(cells[0], under[0]))
            in_a_list = any(value == "-" for _, value in pairs)
            yield from pairs
        elif len(under) == len(cells) and _is_header(cells, under):
            yield from zip((cell.rstrip(":") for cell in cells), under, strict=True)
            used = index + 1
        elif all(_LABELLED.fullmatch(cell) or _STAT.fullmatch(cell) for cell in cells):
            yield from (pair for cell in cells for pair in _in_line(cell, ""))
        elif len(cells) % 2 == 0 and (len(rows) > 1 or re.search(r"\d", lines[index])):
            yield from zip((cell.rstrip(":") for cell in cells[::2]), cells[1::2], strict=True)


def _is_header(cells: list[str], under: list[str]) -> bool:
    numbers = [bool(re.fullmatch(_AMOUNT, cell)) for cell in under]
    return not re.search(r"\d", "".join(cells)) and (any(numbers[::2]) or (any(numbers) and len(cells) > 2))


def _in_line(line: str, under: str) -> Iterator[tuple[str, str]]:
    bulleted, text = bool(_ITEM.match(line)), _ITEM.sub("", line, 1) if _ITEM.match(line) else line
    labelled = _LABELLED.fullmatch(text)
    after_heading = labelled[2] if labelled and name_key(labelled[1]) in _HEADINGS else text
    if not _STAT.sub("", after_heading) and not (bulleted and re.search(rf"\b{_DICE}", text)):
        yield from _STAT.findall(after_heading)
    elif not bulleted and _ITEM.match(under) and not (labelled and labelled[2]):
        if name_key(text.rstrip(":")) in _LISTS or not _STAT.fullmatch(under[2:]):
            yield text.rstrip(":"), "-"
    elif labelled and not bulleted:
        yield labelled[1], labelled[2]


def _add(found: Suggestion, label: str, value: str, taken: set[str]) -> None:
    word, numbers = name_key(label), _numbers(value)
    if word.removeprefix("max ") in _POOLS and (numbers or not value):
        label = label[4:] if word.startswith("max ") else label
        found.pools[label] = key_from(f"Max {label}")
        label, numbers, value = f"Max {label}", numbers[-1:] or [20], ""
    part = SheetField(label=label, key=key_from(label))
    if part.key in taken:
        return
    found.fields.append(part)
    if re.fullmatch(_DICE, value, re.IGNORECASE):
        part.kind, found.values[part.key] = "dice", value.lower()
    elif len(numbers) == 2 and "/" not in value:
        part.least, part.most = sorted(numbers)
        found.values[part.key] = sum(numbers) // 2
    elif numbers or not (value or word in _WORDS | _LISTS):
        number = found.values[part.key] = numbers[0] if numbers else USUAL_STAT
        part.most = next(most for most in (20, 100, 999, LARGEST) if most >= min(2 * number, LARGEST))
        part.least = max(-LARGEST, min(-5, 2 * number)) if value[:1] in ("+", "-") else 0
    else:
        _as_words(part, value)


def _numbers(value: str) -> list[int]:
    match = re.fullmatch(rf"({_WHOLE})(?: ?(?:/|-|to) ?({_WHOLE}))?(?:\.0+|%)?", value.translate(_DASHES))
    numbers = [int(each.replace(",", "")) for each in match.groups() if each] if match else []
    return [min(max(-LARGEST, number), LARGEST) for number in numbers]


def _as_words(part: SheetField, value: str) -> None:
    bracketed = re.fullmatch(r"\((.*)\)", value)
    listed = re.split(r"[,/]| or ", bracketed[1]) if bracketed else value.split(" / ")
    options = {key_from(each): each.strip()[:LONGEST_LABEL] for each in listed if each.strip()}
    if value == "-" or name_key(part.label) in _LISTS:
        part.kind, part.rows = "list", 20
    elif value.lower() in ("yes", "no"):
        part.kind = "flag"
    elif len(options) > 1:
        part.kind, part.options = "choice", [Part(label=label, key=key) for key, label in options.items()]
    else:
        part.kind = "text"
