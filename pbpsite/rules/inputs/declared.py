"""Structs that declare their own fields, so that a sheet's type and its form are written once.

class Weapon(Struct):
    name: Annotated[str, Text("Name")]
    damage: Annotated[int, Number("Damage bonus", 0, 99)] = 0

class Sheet(Struct):
    weapons: Annotated[list[Weapon], Rows("Weapons", group_of(Weapon, "Weapon"))] = []
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Field, Fields, Group, Text, clean, clean_each

T = TypeVar("T", bound=msgspec.Struct)


@lru_cache(maxsize=512)
def fields_of(struct: type[msgspec.Struct]) -> Fields:
    """The declared fields in order, under their stored names, each with the struct's default."""
    hints = get_type_hints(struct, include_extras=True)
    return {
        info.encode_name: _with_default(note, info)
        for info in msgspec.structs.fields(struct)
        for note in getattr(hints[info.name], "__metadata__", ())
        if isinstance(note, Field)
    }


def group_of(struct: type[msgspec.Struct], label: str, **details: Any) -> Group:
    return Group(label, fields_of(struct), **details)


def read(struct: type[T], raw: Any) -> T:
    """Untrusted values as a struct, or `Invalid`. What we stored ourselves needs only `stored.typed`."""
    return stored.typed(clean(fields_of(struct), raw), struct)


def salvage(struct: type[T], raw: Any) -> T:
    """What was stored under other rules. A value that these no longer allow goes back to its default."""
    return stored.typed(clean_each(fields_of(struct), raw)[0], struct)


def _with_default(field: Field, info: msgspec.structs.FieldInfo) -> Field:
    if info.required:
        return field
    default = info.default_factory() if info.default is msgspec.NODEFAULT else info.default
    if default is None or (default == "" and isinstance(field, Text)):
        return replace(field, optional=True)
    return replace(field, default=stored.plain(default))
