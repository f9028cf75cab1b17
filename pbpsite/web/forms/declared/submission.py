"""Reads a sent form back into nested values, and carries out its Add and Remove buttons."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from django.http import QueryDict

from pbpsite.rules.inputs.fields import Field, Fields, Flag, Group, Number, Rows, Several, Values
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.web.forms.declared.typed import listed, typed, typed_values

ADD, REMOVE, REDRAW, PREVIEW = "add-row", "remove-row", "redraw", "preview"
UNFINISHED = {ADD, REMOVE, REDRAW, PREVIEW}  # a form sent with one of these is not to be carried out
PICK = ":"  # in an Add button's value, between the list and what the new row starts with
LONGEST_NAME = 200
# An imported list may be too long. Its extra rows are kept, so that the owner chooses which to remove.
SPARE_ROWS = 100


def join(name: str, step: str | int) -> str:
    return f"{name}-{step}" if name else str(step)


class Submission:
    def __init__(self, data: Mapping[str, Any], staff: bool) -> None:
        self.data = data
        self.staff = staff
        self.add, _, self.pick = str(data.get(ADD, "")).partition(PICK)
        self.remove = data.get(REMOVE)
        self.reshaping = bool(self.add or self.remove or REDRAW in data)
        self.focus: str | None = None  # the name of what the button changed
        self._stems = {
            stem for name in data if len(name) <= LONGEST_NAME for stem in accumulate(name.split("-"), join)
        }

    def read_all(self, fields: Fields, name: str, stored: Values) -> Values:
        """`stored` supplies what only staff may change, whatever was sent for it."""
        return {
            key: stored[key]
            if field.staff and not self.staff
            else self._read(field, join(name, key), stored[key])
            for key, field in fields.items()
        }

    def _read(self, field: Field, name: str, stored: Any) -> Any:
        match field:
            case Group():
                return self._group(field, name, stored)
            case Rows():
                return self._rows(field, name, stored)
            case Several():
                return self._picks(field, name, stored)
            case Flag():
                return typed(field, self.data.get(name, False))
            case Number(default=0):
                return str(self.data.get(name, "")) or "0"  # its 0 is drawn as an empty box
        return str(self.data.get(name, ""))

    def _picks(self, field: Several, name: str, stored: list[str]) -> list[str]:
        sent = self.data.getlist(name) if isinstance(self.data, QueryDict) else self.data.get(name)
        picks = [str(item) for item in listed(sent) if item != ""]
        # Tick boxes come in the page's order, which must not look like an edit.
        return stored if not field.ordered and sorted(picks) == sorted(stored) else picks

    def _group(self, group: Group, name: str, stored: Values | None) -> Values | None:
        fresh = typed_values(group.fields, {})
        if group.optional and name == self.remove:
            self.focus = name
            return None
        values = self.read_all(group.fields, name, stored or fresh)
        return None if group.optional and values == fresh else values

    def _rows(self, field: Rows, name: str, stored: list[Any]) -> list[Any]:
        rows, unclaimed = [], list(stored)
        for index in range(field.most + SPARE_ROWS):
            row_name = join(name, index)
            if row_name == self.remove:
                self.focus = name
            elif row_name in self._stems:
                rows.append(self._read(field.item, row_name, self._claim(field.item, row_name, unclaimed)))
        if name == self.add and len(rows) < field.most:
            # The reader stays on a step's button, to press it again or try its neighbour.
            self.focus = f"{name}{PICK}{self.pick}" if field.steps else join(name, len(rows))
            rows.append(typed(field.item, self._new_row(field)))
        # Empty rows go before checking, so that a problem's row number is the one on the page.
        return rows if self.reshaping else [row for row in rows if not _is_empty(field, row)]

    def _new_row(self, field: Rows) -> Any:
        if field.steps and isinstance(field.item, Group):
            return {next(iter(field.item.fields)): self.pick}
        return field.item.default

    def _claim(self, item: Field, name: str, unclaimed: list[Any]) -> Any:
        """The stored row that this one continues: rows move, so it is known by its first field."""
        if isinstance(item, Group):
            first = next(iter(item.fields))
            for index, row in enumerate(unclaimed):
                if row and row[first] == self.data.get(join(name, first)):
                    return unclaimed.pop(index)
        return typed(item, item.default)


def _is_empty(field: Rows, row: Any) -> bool:
    try:
        return not field.read([row])
    except Invalid:
        return False


def with_its_row(fields: Fields, problem: Problem) -> str:
    """As in “Damage 2: Amount is needed.”"""
    places = list[str]()
    field: Field | None = Group("", fields)
    for step in problem.path:
        if isinstance(field, Rows) and isinstance(step, int):
            field = field.item
            places.append(f"{field.label} {step + 1}")
        elif isinstance(field, Group):
            field = field.fields.get(str(step))
            places += [field.label] if isinstance(field, Group) else []
    return f"{', '.join(places)}: {problem.message}" if places else problem.message
