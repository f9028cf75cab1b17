"""The address of each list and part. It leads to the same part after others are moved or removed."""

import zlib
from dataclasses import dataclass
from typing import Any

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Rows
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.format.characters import Part
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rulesets.builder.draft.sections import BASICS, INNER, SECTIONS, BuilderSection

NEW = "_new"  # no key starts with this sign


@dataclass(frozen=True)
class Spot:
    """A list or a part. One that is yet to be made has no value."""

    address: str
    path: Path
    field: Field
    value: Any
    parent: "Spot | None" = None

    @property
    def name(self) -> str:
        """Of the list that it is, or is in."""
        return next((step for step in reversed(self.path) if isinstance(step, str)), BASICS)

    @property
    def section(self) -> BuilderSection:
        return SECTIONS[self.name]

    @property
    def is_list(self) -> bool:
        return isinstance(self.field, Rows)

    @property
    def is_full(self) -> bool:
        return isinstance(self.field, Rows) and len(self.value) >= self.field.most

    @property
    def fields(self) -> Fields:
        field = self.field.item if isinstance(self.field, Rows) else self.field
        return field.fields if isinstance(field, Group) else {}

    @property
    def title(self) -> str:
        if self.is_list or self.parent is None:
            return self.section.title
        if self.value is None:
            return f"New {self.section.noun}"
        values = self.value if isinstance(self.value, dict) else {}
        names = (
            values.get(key) or getattr(self.value, key, "") for key in ("label", "title", "name", "rule")
        )
        numbered = f"{self.section.noun.capitalize()} {int(self.path[-1]) + 1}"
        return numbered if self.name == "steps" else str(next(filter(None, names), numbered))

    @property
    def trail(self) -> list["Spot"]:
        """The pages above it. A list inside a part is on that part's page."""
        above = [*self.parent.trail, self.parent] if self.parent else []
        return [each for each in above if not (each.is_list and each.parent)]

    @property
    def full_title(self) -> str:
        return " › ".join(each.title for each in (*self.trail, self))

    @property
    def kind_key(self) -> str:
        """The field that decides which others it has."""
        return {"steps": "do", "sheet": "kind", "columns": "kind"}.get(self.name, "")

    @property
    def kinds(self) -> dict[str, str]:
        field = self.fields.get(self.kind_key)
        return dict(field.options) if isinstance(field, Choice) else {}

    @property
    def inner(self) -> "Spot | None":
        name = next((name for name in INNER if hasattr(self.value, name)), "")
        if not name or (name == "columns" and self.value.kind != "list"):
            return None
        address = f"{self.address}/{name}"
        return Spot(address, (*self.path, name), self.fields[name], getattr(self.value, name), self)

    def rows(self) -> list["Spot"]:
        return [self._row(mark, index, self.value[index]) for index, mark in enumerate(_marks(self.value))]

    def new_row(self) -> "Spot":
        return self._row(NEW, len(self.value), None)

    def row(self, mark: str) -> "Spot | None":
        if mark == NEW:
            return self.new_row()
        marks = _marks(self.value)
        index = marks.index(mark) if mark in marks else _moved_or_changed(marks, mark)
        return None if index is None else self._row(marks[index], index, self.value[index])

    def _row(self, mark: str, index: int, value: Any) -> "Spot":
        item = self.field.item if isinstance(self.field, Rows) else self.field
        return Spot(f"{self.address}/{mark}", (*self.path, index), item, value, self)


def top(ruleset: RuleSet, name: str) -> Spot:
    fields = fields_of(RuleSet)
    if name == BASICS:
        basics = {key: field for key, field in fields.items() if key not in SECTIONS and key != "format"}
        return Spot(name, (), Group("", basics), ruleset)
    return Spot(name, (name,), fields[name], getattr(ruleset, name))


def find(ruleset: RuleSet, address: str) -> tuple[Spot | None, bool]:
    """What the address leads to, or else as far as it still leads; and which of those it is."""
    first, *rest = address.split("/")
    if first not in SECTIONS or first in INNER:
        return None, False
    spot = top(ruleset, first)
    for step in rest:
        below = spot.row(step) if spot.is_list else spot.inner
        if below is None or not (spot.is_list or below.name == step):
            return spot, False
        spot = below
    return spot, True


def holding(ruleset: RuleSet, path: Path) -> Spot:
    """The list or part on whose page this value is."""
    spot = top(ruleset, str(path[0]) if path and path[0] in SECTIONS else BASICS)
    for step in path[1:]:
        below = spot.rows()[int(step)] if spot.is_list else spot.inner
        if below is None or below.path[-1] != step:
            break
        spot = below
    return spot.parent if spot.is_list and spot.parent else spot


def fingerprint(value: Any) -> str:
    return f"{zlib.crc32(stored.dumps(value).encode()):x}"


def _marks(rows: list[Any]) -> list[str]:
    """A row with no key is known by its place, by what it says, and by what the others say."""
    if rows and isinstance(rows[0], Part):
        return [row.key for row in rows]
    sums = [fingerprint(row) for row in rows]
    others = ("".join(sums[:index] + sums[index + 1 :]).encode() for index in range(len(rows)))
    return [f"{index}-{sums[index]}-{zlib.crc32(rest):x}" for index, rest in enumerate(others)]


def _moved_or_changed(marks: list[str], mark: str) -> int | None:
    if mark.count("-") != 2:
        return None
    place, own, others = mark.split("-")
    rows = [each.split("-") for each in marks if "-" in each]
    alike = [int(row[0]) for row in sorted(rows, key=lambda row: row[0] != place) if row[1] == own]
    edited = [int(row[0]) for row in rows if (row[0], row[2]) == (place, others)]
    return next(iter(alike + edited), None)
