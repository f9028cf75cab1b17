"""Declared values in words, for reading and not for editing."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Number, Rows, Several
from pbpsite.rules.numbers import show


def labelled(fields: Fields, values: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each label with its value. Blanks are left out."""
    pairs = ((field.label, value_in_words(field, values.get(key))) for key, field in fields.items())
    return [(label, text) for label, text in pairs if text]


def in_words(fields: Fields, values: Mapping[str, Any]) -> str:
    return "; ".join(f"{label}: {text}" for label, text in labelled(fields, values))


def value_in_words(field: Field, value: Any) -> str:
    if value is None:
        return ""
    match field:
        case Flag():
            return "Yes" if value else "No"
        case Number():
            return show(Fraction(value))
        case Several():
            return ", ".join(field.options.get(key, key) for key in value)
        case Choice():
            return str(field.options.get(value, value))
        case Group():
            return field.wording(value) if field.wording else in_words(field.fields, value)
        case Rows():
            return " / ".join(value_in_words(field.item, row) for row in value)
    return str(value)
