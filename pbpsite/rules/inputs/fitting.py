"""Carrying values over to fields that have changed since they were written."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, ValidationError

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of, read
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Number, Rows, Text, Values, clean_each
from pbpsite.rules.problems import Invalid


def fitted_sheet(sheet: type[Struct], history: Sequence[Mapping[str, Any]]) -> Values:
    """Each field takes the newest value that is of its kind, even one that it would now refuse.

    So a field that comes back brings its value with it, and a lowered cap changes nobody's number.
    """
    values = _fitted(fields_of(sheet), history)
    try:
        plain: Values = stored.plain(stored.typed(values, sheet))
    except ValidationError:  # a built-in rulebook's sheet holds only what its fields accept
        plain = stored.plain(read(sheet, clean_each(fields_of(sheet), values)[0]))
    return plain


def _fitted(fields: Fields, history: Sequence[Mapping[str, Any]]) -> Values:
    return {key: _fit(field, [each[key] for each in history if key in each]) for key, field in fields.items()}


def _fit(field: Field, values: Sequence[Any]) -> Any:
    for value in values:
        if isinstance(field, Rows) and isinstance(field.item, Group):
            if isinstance(value, list):
                return _rows(field.item, value, values)
        elif not isinstance(value, list):
            try:
                cleaned = stored.plain(field.clean(value))
            except Invalid:
                if _is_of_its_kind(field, value):
                    return value
                continue
            if value or type(cleaned) is type(value):  # another kind's blank says nothing
                return cleaned
    return "" if isinstance(field, Text) and field.default is None else field.default


def _rows(row: Group, newest: list[Any], lists: Sequence[Any]) -> list[Values]:
    """A row is known by its first field, which is its name."""
    name, namesakes = next(iter(row.fields)), dict[str, list[Any]]()
    for each in (each for rows in lists if isinstance(rows, list) for each in rows if isinstance(each, dict)):
        namesakes.setdefault(str(each.get(name)), []).append(each)
    rows = (each for each in newest if isinstance(each, dict))
    return [_fitted(row.fields, [each, *namesakes[str(each.get(name))]]) for each in rows]


def _is_of_its_kind(field: Field, value: Any) -> bool:
    # Not a subclass of Text, such as dice: what it refuses, the rules cannot read either.
    return (
        type(value) is int
        if isinstance(field, Number)
        else type(field) in (Choice, Text) and type(value) is str
    )
