"""Fields as people name and fill them in running text. Pasted sheets and spreadsheets share this."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Rows, Several, fold
from pbpsite.rules.problems import Invalid

NOTHING = {"", "none", "n/a", "na", "nil", "-", "–", "—"}
_PUNCTUATION = re.compile(r"[^\w%]+")
_QUANTITY = re.compile(
    r"(?P<before>\d{1,9}) ?[×x] (?P<first>.+)|(?P<second>.+?) [×x] ?(?P<after>\d{1,9})", re.IGNORECASE
)


@dataclass
class ParsedSheet:
    """Values to fill the form with, and what its reader should know about them."""

    values: dict[str, Any] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def leave_out(self, text: str, why: str) -> None:
        self.left_out.append((text, why))


def bare(label: str) -> str:
    return _PUNCTUATION.sub("", fold(label))


def keys_by_label(fields: Fields) -> dict[str, str]:
    """Where two fields answer to one word, a label beats an alias, and an alias beats the rest."""
    names = [(each.item.label, key) for key, each in fields.items() if isinstance(each, Rows)]
    names += [(key, key) for key in fields]
    names += [(alias, key) for key, each in fields.items() for alias in each.aliases]
    names += [(each.label, key) for key, each in fields.items()]
    return {bare(name): key for name, key in names}


def is_list(declared: Field) -> bool:
    return isinstance(declared, Rows | Several)


def value_of(declared: Field, text: str) -> Any:
    """A list is `Axe (Roll bonus: 1; Two-handed); Bow`, or the same with commas."""
    if isinstance(declared, Rows):
        return [value_of(declared.item, part) for part in _listed(text)]
    if isinstance(declared, Several):
        return _listed(text)
    if isinstance(declared, Group):
        return _group(declared, text)
    if isinstance(declared, Choice) and fold(text) in NOTHING:
        with suppress(Invalid):
            return declared.read(text)
        return None
    return text


def _listed(text: str) -> list[str]:
    parts = split_at(text, ";\n")
    return [part for part in (parts if len(parts) > 1 else split_at(text, ",")) if fold(part) not in NOTHING]


def split_at(text: str, marks: str) -> list[str]:
    """At those marks that are outside brackets."""
    parts, depth, start = [], 0, 0
    for index, char in enumerate(text):
        depth = max(0, depth + (char == "(") - (char == ")"))
        if char in marks and not depth:
            parts.append(text[start:index].strip())
            start = index + 1
    return [*parts, text[start:].strip()]


def _group(group: Group, text: str) -> dict[str, Any]:
    """Brackets that do not name the group's fields are part of its name."""
    first, keys = next(iter(group.fields)), keys_by_label(group.fields)
    if "quantity" in group.fields and (match := _QUANTITY.fullmatch(text[:200])):
        return {first: match["first"] or match["second"], "quantity": match["before"] or match["after"]}
    title, details = _title_and_details(text)
    values = {first: value_of(group.fields[first], title.strip())}
    for detail in split_at(details, ";"):
        label, colon, value = (detail, "", "") if bare(detail) in keys else detail.partition(":")
        key = keys.get(bare(label))
        if key is None or not (colon or isinstance(group.fields[key], Flag)):
            return {first: value_of(group.fields[first], text)}
        values[key] = value_of(group.fields[key], value.strip()) if colon else True
    return values


def _title_and_details(text: str) -> tuple[str, str]:
    """The details are in the last brackets, as a name can have its own."""
    depth = 0
    for index in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[index] == ")") - (text[index] == "(")
        if not depth:
            return text[:index], text[index + 1 : -1]
    return text, ""
