"""A whole rule set, and a way to go through every value in it."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import msgspec

from pbpsite.rules.inputs.declared import fields_of, group_of
from pbpsite.rules.inputs.fields import Choice, Field, Flag, Rows, Text
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.format.battles import Action, Condition, Order, Question, Shared
from pbpsite.rules.rulesets.format.characters import (
    Check,
    Declared,
    Derived,
    Levels,
    Limit,
    PoolRule,
    SampleFighter,
    SheetField,
    Table,
)
from pbpsite.rules.rulesets.format.fields import Sample

NAMED_IN_FORMULAS = ("sheet", "tables", "derived", "pools", "conditions")
FORMAT = "pbp-rules/1"
ROUNDING = {"down": "Down", "nearest": "To the nearest, with halves going up", "up": "Up"}


class Passage(Declared, kw_only=True):
    title: Annotated[str, Text("Heading")]
    text: Annotated[str, Text("Text", 8000, multiline=True)]


def _rows(label: str, struct: type[Declared], row: str, most: int) -> Rows:
    return Rows(label, group_of(struct, row), most=most)


class RuleSet(Declared, kw_only=True):
    format: Annotated[str, Choice("Format", {FORMAT: FORMAT})]
    name: Annotated[str, Text("Name")]
    blurb: Annotated[str, Text("In one sentence", 200)] = ""
    open_table: Annotated[
        bool, Flag("Players may do the sums", help="An action can be words, dice and changes made by hand.")
    ] = False
    out: Annotated[str, Text("A fighter who is out is", 30, advanced=True)] = "knocked out"
    rounding: Annotated[str, Choice("Damage and pools are rounded", ROUNDING, advanced=True)] = "down"
    sheet: Annotated[list[SheetField], _rows("Sheet", SheetField, "Field", 150)] = []
    limits: Annotated[list[Limit], _rows("Limits", Limit, "Limit", 100)] = []
    tables: Annotated[list[Table], _rows("Tables", Table, "Table", 30)] = []
    derived: Annotated[list[Derived], _rows("Derived values", Derived, "Derived value", 100)] = []
    pools: Annotated[list[PoolRule], _rows("Pools", PoolRule, "Pool", 30)] = []
    levels: Annotated[Levels | None, group_of(Levels, "Levels")] = None
    order: Annotated[Order, group_of(Order, "Order")] = msgspec.field(default_factory=Order)
    actions: Annotated[list[Action], _rows("Actions", Action, "Action", 60)] = []
    questions: Annotated[list[Question], _rows("Questions", Question, "Question", 30)] = []
    shared: Annotated[list[Shared], _rows("Shared steps", Shared, "Shared steps", 30)] = []
    conditions: Annotated[list[Condition], _rows("Conditions", Condition, "Condition", 60)] = []
    checks: Annotated[list[Check], _rows("Checks", Check, "Check", 60)] = []
    words: Annotated[list[Passage], _rows("Your own words", Passage, "Passage", 30)] = []
    samples: Annotated[list[SampleFighter], _rows("Sample fighters", SampleFighter, "Fighter", 12)] = []
    examples: Annotated[list[dict[str, Any]], Rows("Example catalog entries", Sample("Entry"), most=30)] = []


class Place(NamedTuple):
    """One value, the field that declares it and the struct that holds it."""

    path: Path
    field: Field
    value: Any
    holder: Any


def places(struct: msgspec.Struct, path: Path = ()) -> Iterator[Place]:
    """Every value that is not blank, in the order of the file."""
    for key, field in fields_of(type(struct)).items():
        value = getattr(struct, key)
        if isinstance(field, Rows):
            found = [Place((*path, key, index), field.item, row, struct) for index, row in enumerate(value)]
        else:
            found = [Place((*path, key), field, value, struct)] if value else []
        for place in found:
            yield place
            if isinstance(place.value, msgspec.Struct):
                yield from places(place.value, place.path)


def put(place: Place, value: Any) -> None:
    *_, last = place.path
    if isinstance(last, int):
        getattr(place.holder, str(place.path[-2]))[last] = value
    else:
        setattr(place.holder, last, value)
