"""Fields as people name and fill them in running text. Pasted sheets and spreadsheets share this."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec

from characters.kit_fields import EntryChoice
from characters.models import profiles
from characters.presenters.facts import Fact, list_text
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Number, Rows, Several, fold
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.compiling.sheet_fields import DiceField

NOTHING = {"", "none", "n/a", "na", "nil", "-", "–", "—"}
_PUNCTUATION = re.compile(r"[^\w%]+")
_DICE = r"\d{0,3}d\d{1,4}(?: ?[+-] ?\d{1,4})?"
_NAME_AND_DICE = re.compile(rf"(.+?)(?: ?[:–-])? (?:({_DICE})|[(\[]({_DICE})[)\]])", re.IGNORECASE)
_QUANTITIES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<entry>.+?)(?: x| ?×) ?(?P<quantity>\d{1,9})",
        r"(?P<quantity>\d{1,9}) ?[×x]? (?P<entry>.+)",
        r"(?P<entry>.+?) ?[(\[][×x]?(?P<quantity>\d{1,9})[×x]?[)\]]",
    )
]
_LEVEL = re.compile(r"\b(?:level|lvl|lv)(?![a-z])")
_PLURAL = re.compile(r"(?:e?s|e)+\b")
_NUMERALS = {"i": "1", "ii": "2", "iii": "3"}


@dataclass
class ParsedSheet:
    """Values to fill the form with, and what its reader should know about them."""

    values: dict[str, Any] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # what, and why
    unmatched: list[tuple[str, str]] = field(default_factory=list)  # label, if any, and text of no field
    assumed: list[str] = field(default_factory=list)

    def leave_out(self, text: str, why: str) -> None:
        self.left_out.append((text, why))

    def keep(self, label: str, text: str) -> None:
        """What no field takes goes into the profile's other details."""
        self.unmatched.append((label, text))
        other = profiles.OTHER.name
        self.values[other] = profiles.joined([self.values.get(other, ""), profiles.labelled(label, text)])

    def over(self, typed: dict[str, Any]) -> dict[str, Any]:
        """A second paste adds to the other details, where it replaces anything else."""
        old, new = (each.get(profiles.OTHER.name) or "" for each in (typed, self.values))
        both = new if old.splitlines() == new.splitlines() else profiles.joined([old, new])
        return typed | self.values | {profiles.OTHER.name: both}


def bare(label: str) -> str:
    return _PUNCTUATION.sub("", fold(label))


def keys_by_label(fields: Fields) -> dict[str, str]:
    """Where two fields answer to one word, a label beats an alias, and an alias beats the rest.

    The rest includes American spellings, and the singular for the plural.
    """
    names = [(each.item.label, key) for key, each in fields.items() if isinstance(each, Rows)]
    names += [(key, key) for key in fields]
    names += [(alias, key) for key, each in fields.items() for alias in each.aliases]
    names += [(each.label, key) for key, each in fields.items()]
    names = [(name.replace("our", "or").replace("fence", "fense"), key) for name, key in names] + names
    other_number = [(name[:-1] if name.endswith("s") else f"{name}s", key) for name, key in names]
    return {bare(name): key for name, key in [*(each for each in other_number if len(each[0]) > 3), *names]}


def is_list(declared: Field) -> bool:
    return isinstance(declared, Rows | Several)


def text_of_fact(fact: Fact) -> str:
    """Words that `value_of` reads back. A list that would be misread, as `Axe; old` is, becomes JSON."""
    declared = fact.field
    if not fact.items:  # saying nothing would mean the default
        blank = declared.blank_word if isinstance(declared, Number) else "none"
        return "" if fact.is_default else "no" if isinstance(declared, Flag) else blank
    if not isinstance(declared, Rows):
        return fact.text
    with suppress(Invalid):
        if declared.clean(value_of(declared, fact.text)) == declared.clean(fact.value):
            return fact.text
    return msgspec.json.encode(fact.value).decode()


def kit_text(held: Sequence[tuple[str, int]]) -> str:
    """Names and quantities, in the same way."""
    items = [name if n == 1 and not re.search(r"\d", name) else f"{name} ×{n}" for name, n in held]
    if _as_json(text := list_text(items)) is None and _listed(text) == items:
        return text
    return msgspec.json.encode([{"entry": name, "quantity": n} for name, n in held]).decode()


def value_of(declared: Field, text: str) -> Any:
    if isinstance(declared, Rows | Several):
        return [value for _, value in items_of(declared, text)]
    if isinstance(declared, Group):
        return _group(declared, text)
    if isinstance(declared, Choice):
        return _option(declared, text) or (None if fold(text) in NOTHING else text)
    return text


def items_of(declared: Rows | Several, text: str) -> list[tuple[str, Any]]:
    """As written and as read. A list is `Axe (Roll bonus: 1; Two-handed); Bow`, or the same with commas."""
    if isinstance(declared, Several):
        return [(part, _option(declared, part) or part) for part in _listed(text)]
    if (rows := _as_json(text)) is not None:
        return [(str(next(iter(row.values()), "") if isinstance(row, dict) else row), row) for row in rows]
    return [(part, value_of(declared.item, part)) for part in _listed(text)]


def _as_json(text: str) -> list[Any] | None:
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        return msgspec.json.decode(text, type=list[str | dict[str, Any]])
    return None


def _option(declared: Choice, text: str) -> str | None:
    """The key of the option that is meant, as by `Swords` or `Fire lvl1`."""
    with suppress(Invalid):
        return str(declared.read(text) if isinstance(declared, EntryChoice) else Choice.read(declared, text))
    return _options_by_stem(declared).get(_stem(text))


@lru_cache(maxsize=16)  # a table asks for each of its rows, and a catalog is long
def _options_by_stem(declared: Choice) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for key, label in declared.options.items():
        if stem := _stem(label):
            found[stem] = None if stem in found else key  # between two, it would be a guess
    return found


def _stem(text: str) -> str:
    words = _PLURAL.sub("", _LEVEL.sub("", fold(text[:200]))).split()
    return bare("".join(sorted((_NUMERALS.get(word, word) for word in words), key=str.isdigit)))


def _listed(text: str) -> list[str]:
    parts = _split_at(text, ";\n")
    return [part for part in (parts if len(parts) > 1 else _split_at(text, ",")) if fold(part) not in NOTHING]


def _split_at(text: str, marks: str) -> list[str]:
    """At those marks that are outside brackets. A bracket that is left open ends with its line."""
    parts, depth, start = [], 0, 0
    for index, char in enumerate(text):
        depth = 0 if char == "\n" else max(0, depth + (char in "([") - (char in ")]"))
        if char in marks and not depth:
            parts.append(text[start:index].strip())
            start = index + 1
    return [*parts, text[start:].strip()]


def _group(group: Group, text: str) -> dict[str, Any]:
    """Brackets that do not give the group's fields are part of its name."""
    first, naming = next(iter(group.fields.items()))
    if isinstance(naming, EntryChoice):
        return _held(naming, text)
    title, details = _title_and_details(text)
    values = _details(group, _split_at(details, ";,")) or _details(group, _split_at(details, ";"))
    dice = [key for key, each in group.fields.items() if isinstance(each, DiceField)]
    title = title.strip() if values else text
    if len(dice) == 1 and dice[0] not in values and (match := _NAME_AND_DICE.fullmatch(title)):
        title, values[dice[0]] = match[1], match[2] or match[3]
    return {first: value_of(naming, title)} | values


def _held(entries: EntryChoice, text: str) -> dict[str, Any]:
    """A number is a quantity, unless it is part of an entry's name."""
    readings = [match.groupdict() for pattern in _QUANTITIES if (match := pattern.fullmatch(text[:200]))]
    whole = [{"entry": text}]
    for reading in readings + whole if "×" in text else whole + readings:
        if entries.find(reading["entry"]):
            return reading
    for reading in readings + whole:
        if entry := _option(entries, reading["entry"]):
            return reading | {"entry": entry}
    return (readings + whole)[0]


def _details(group: Group, details: list[str]) -> dict[str, Any]:
    """Nothing, unless each one names a field, or could be the value of only one, as in `(1d8, Might)`."""
    keys, values = keys_by_label(group.fields), {}
    for detail in details:
        label, colon, value = (detail, "", "") if bare(detail) in keys else detail.partition(":")
        key = keys.get(bare(label))
        if key and (colon or isinstance(group.fields[key], Flag)):
            values[key] = value_of(group.fields[key], value.strip()) if colon else True
            continue
        fitting = [key for key, each in list(group.fields.items())[1:] if _fits(each, detail)]
        if len(fitting) != 1 or fitting[0] in values:
            return {}
        values[fitting[0]] = value_of(group.fields[fitting[0]], detail)
    return values


def _fits(declared: Field, text: str) -> bool:
    if isinstance(declared, DiceField):
        return bool(re.fullmatch(_DICE, text, re.IGNORECASE))
    return isinstance(declared, Choice) and bool(text and _option(declared, text))


def _title_and_details(text: str) -> tuple[str, str]:
    """The details are in the last brackets, as a name can have its own."""
    depth = 0
    for index in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[index] == ")") - (text[index] == "(")
        if not depth:
            return text[:index], text[index + 1 : -1]
    return text, ""
