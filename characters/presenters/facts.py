"""The values of declared fields in words, in a form that also pastes back in."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import (
    Choice,
    Field,
    Fields,
    Flag,
    Group,
    Number,
    Rows,
    Several,
    Text,
    Values,
)
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared.typed import in_words, typed


@dataclass(frozen=True)
class Item:
    """A value, or one row of a list: its first field, then whatever else is worth saying."""

    title: str
    details: str = ""

    def __str__(self) -> str:
        return f"{self.title} ({self.details})".lstrip() if self.details else self.title


@dataclass(frozen=True)
class Fact:
    key: str
    field: Field
    items: list[Item]
    is_default: bool
    value: Any

    @property
    def text(self) -> str:
        return (
            list_text(self.items) if isinstance(self.field, Rows | Several) else "".join(map(str, self.items))
        )


def list_text(items: Sequence[object]) -> str:
    """A list with no semicolon is split at its commas when it is read back."""
    text = "; ".join(map(str, items))
    return f"{text};" if len(items) == 1 and "," in text else text


def facts_of(fields: Fields, values: Values) -> list[Fact]:
    return [
        Fact(key, each, _items(each, values[key]), _is_default(each, values[key]), values[key])
        for key, each in fields.items()
    ]


def sheet_facts(system: AnySystem, sheet: dict[str, Any]) -> list[Fact]:
    return facts_of(fields_of(system.Sheet), stored.plain(stored.typed(sheet, system.Sheet)))


def facts_worth_showing(system: AnySystem, sheet: dict[str, Any]) -> list[Fact]:
    """Without blanks, or sections that were left alone, such as a ship's on a person. Stats of 0 stay."""
    found, unused = sheet_facts(system, sheet), set(system.sheets.unused(stored.typed(sheet, system.Sheet)))
    untouched = {fact.field.section for fact in found if not isinstance(fact.field, Number)}
    untouched -= {
        fact.field.section for fact in found if not fact.is_default or isinstance(fact.field, Choice)
    }
    return [
        fact
        for fact in found
        if fact.items and fact.key not in unused and fact.field.section not in untouched
    ]


def _items(declared: Field, value: Any) -> list[Item]:
    if value is None or value == "" or value is False:
        return []
    if isinstance(declared, Rows):
        return [_item(declared.item, row) for row in value]
    if isinstance(declared, Several):
        return [Item(declared.options.get(key, key)) for key in value]
    return [_item(declared, value)]


def _item(declared: Field, value: Any) -> Item:
    if not isinstance(declared, Group) or value is None:
        return Item(in_words(declared, typed(declared, value)))
    title = _title_key(declared)
    details = (
        _detail(part, value[key])
        for key, part in declared.fields.items()
        if key != title and not _goes_without_saying(part, value[key])
    )
    return Item(str(_item(declared.fields[title], value[title])) if title else "", "; ".join(details))


def _detail(declared: Field, value: Any) -> str:
    if isinstance(declared, Flag) and value:
        return declared.label
    is_bonus = isinstance(declared, Number) and declared.least < 0 and Fraction(value or 0) > 0
    return f"{declared.label}: {'+' if is_bonus else ''}{_item(declared, value)}"


def _title_key(group: Group) -> str | None:
    """A group goes by its first field, if that is a name."""
    key, first = next(iter(group.fields.items()))
    return key if isinstance(first, Text | Choice) else None


def _goes_without_saying(declared: Field, value: Any) -> bool:
    """A reader takes what is missing for 0 or none, so any other default, such as a cost, is spelt out."""
    if isinstance(declared, Number | Choice | Text) and declared.default and not declared.advanced:
        return False
    return _is_default(declared, value)


def _is_default(declared: Field, value: Any) -> bool:
    return bool(typed(declared, value) == typed(declared, declared.default))
