"""Values in the shape that a form holds them: text, ticks, and lists and dicts of those."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Number, Rows, Several, Values
from pbpsite.rules.problems import Invalid


def typed_values(fields: Fields, values: Any) -> Values:
    """What someone would have typed to get these values. What is missing takes its default."""
    known = values if isinstance(values, Mapping) else {}
    return {key: typed(field, known.get(key, _opening(field))) for key, field in fields.items()}


def _opening(field: Field) -> Any:
    return field.suggested or field.default


def typed(field: Field, value: Any) -> Any:
    match field:
        case Group():
            return None if value is None and field.optional else typed_values(field.fields, value)
        case Rows():
            return [typed(field.item, row) for row in listed(value)]
        case Several():
            return [_option(field, item) for item in listed(value)]
        case Flag():
            return _ticked(field, value)
        case Number() if value is None and field.optional and field.default is not None:
            return field.blank_word  # an empty box would mean the default
        case _ if value is None:
            return ""
        case Choice():
            return _option(field, value)
        case Number() if field.fractional:
            return _decimal(field, value)
    return str(value)


def in_words(field: Field, value: Any) -> str:
    """A typed value for reading rather than editing."""
    match field:
        case Flag():
            return "yes" if value else "no"
        case _ if not value:
            return "none"
        case Choice():
            return ", ".join(field.options.get(key, key) for key in listed(value))
        case Rows():
            return "; ".join(in_words(field.item, row) for row in value)
        case Group():
            fresh = typed_values(field.fields, {})
            parts = ((part, value[key]) for key, part in field.fields.items() if value[key] != fresh[key])
            return ", ".join(f"{part.label}: {in_words(part, given)}" for part, given in parts) or "as usual"
    return str(value)


def listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _ticked(field: Flag, value: Any) -> bool:
    with suppress(Invalid):
        return bool(field.clean(value))
    return False


def _option(field: Choice, value: Any) -> str:
    with suppress(Invalid):
        return str(Choice.read(field, value))
    return str(value)


def _decimal(field: Number, value: Any) -> str:
    """2.5 rather than 5/2, but a third stays 1/3."""
    with suppress(Invalid):
        number = field.read(value)
        if number is not None and 10**6 % number.denominator == 0:
            return f"{Decimal(number.numerator) / number.denominator:f}"
    return str(value)
