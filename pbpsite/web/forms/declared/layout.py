"""Arranges a form's fields into sections, grids, folds and rows, with each problem beside its field.

The result is a tree of parts, which the templates in `pbp/declared/` draw.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django import forms

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Number, Rows, Text, Values
from pbpsite.rules.problems import Path, Problem
from pbpsite.web.forms.declared import controls
from pbpsite.web.forms.declared.controls import Control, Detailed, FormPart
from pbpsite.web.forms.declared.submission import PICK, join
from pbpsite.web.forms.declared.typed import typed, typed_values

SHORT_LABEL = 14
MOST_REDRAWN = 250_000  # Characters in one form. Built into a page, text can take 75 times its size.
NOT_IN_AN_ID = re.compile(r"[^\w-]")

Parts = list[FormPart | Control]


@dataclass(slots=True)
class FieldPlace:
    name: str
    path: Path = ()
    optional: bool = False  # inside a group that may be left alone

    def __truediv__(self, step: str | int) -> "FieldPlace":
        return FieldPlace(join(self.name, step), (*self.path, step), self.optional)


class FormLayout:
    """One drawing of one form."""

    def __init__(self, form: forms.Form, problems: Iterable[Problem], staff: bool, focus: str | None) -> None:
        self.form = form
        self.unplaced = list(problems)
        self.staff = staff
        self.focus = focus
        self.sights = 0  # problems and focus placed so far: a fold that gains one is left open
        self.has_buttons = False
        self.room = MOST_REDRAWN

    def arrange(self, fields: Fields, values: Values) -> Parts:
        parts = self._fields(fields, values, FieldPlace(self.form.prefix or ""))
        return [FormPart("default_button"), *parts] if self.has_buttons else parts

    def _fields(self, fields: Fields, values: Values, place: FieldPlace) -> Parts:
        # Advanced fields of no section share one fold, at the end.
        ordered = sorted(fields.items(), key=lambda item: item[1].advanced and not item[1].section)
        sections = groupby(ordered, lambda item: item[1].section)
        return [
            part for title, members in sections for part in self._section(title, dict(members), values, place)
        ]

    def _section(self, title: str, fields: Fields, values: Values, place: FieldPlace) -> Parts:
        usual = {key: field for key, field in fields.items() if not field.advanced}
        advanced = {key: field for key, field in fields.items() if field.advanced}
        parts = self._grids(usual, values, place)
        if advanced:
            sights = self.sights
            folded = self._grids(advanced, values, place)
            in_use = any(values[key] != typed(field, field.default) for key, field in advanced.items())
            summary = title if title and not usual else "More options"
            parts.append(FormPart("fold", title=summary, parts=folded, open=in_use or self.sights > sights))
        # A list that is alone in a section of its own name needs no second heading.
        if not (title and usual) or [field.label for field in fields.values()] == [title]:
            return parts
        return [FormPart("section", title=title, parts=parts)]

    def _grids(self, fields: Fields, values: Values, place: FieldPlace) -> Parts:
        parts: Parts = []
        for grid, run in groupby(fields, lambda key: self._grid_for(fields[key])):
            keys, sights = list(run), self.sights
            cells = [self._field(fields[key], values[key], place / key) for key in keys]
            if grid and len(keys) > 1:
                roomy = self.sights > sights or any(_is_wordy(fields[key]) for key in keys)
                cells = [FormPart("grid", kind=grid, roomy=roomy, parts=cells)]
            parts += cells
        return parts

    def _grid_for(self, field: Field) -> str:
        if field.staff and not self.staff:
            return ""
        if isinstance(field, Number):
            return "numbers"
        return "pairs" if (isinstance(field, Text) and not field.multiline) or controls.is_menu(field) else ""

    def _field(self, field: Field, value: Any, place: FieldPlace) -> FormPart | Control:
        if field.staff and not self.staff:
            return controls.locked(self._control(field, value, place))
        if isinstance(field, Rows):
            self.has_buttons = True
            return (self._steps if field.steps else self._rows)(field, value, place)
        if isinstance(field, Group):
            return self._group(field, value, place)
        if isinstance(field, controls.GroupedChoice) and any(isinstance(step, int) for step in place.path):
            field = field.narrowed_to(value)
        return controls.with_widget(self._control(field, value, place), may_settle=not place.optional)

    def _control(self, field: Field, value: Any, place: FieldPlace) -> Control:
        """Takes the problems at or under this place, so a group calls it after placing its members."""
        depth = len(place.path)
        errors = [problem.message for problem in self.unplaced if problem.path[:depth] == place.path]
        if errors:
            self.unplaced = [problem for problem in self.unplaced if problem.path[:depth] != place.path]
            self.sights += 1
        value = value if isinstance(field, Group | Rows) else self._within_room(value)
        html_id = NOT_IN_AN_ID.sub("_", str(self.form.auto_id) % place.name)
        return Control(self.form, field, place.name, html_id, value, errors)

    def _within_room(self, value: Any) -> Any:
        """Text that does not fit was pasted, so its sender still has it."""
        size = len(str(value))
        if size > self.room:
            return ""
        self.room -= size
        return value

    def _has_focus(self, name: str) -> bool:
        """Brings the reader back to the list that they changed, with or without JavaScript."""
        self.sights += name == self.focus
        return name == self.focus

    def _members(self, group: Group, value: Values | None, place: FieldPlace) -> Parts:
        inside = replace(place, optional=place.optional or group.optional)
        return self._fields(group.fields, value or typed_values(group.fields, {}), inside)

    def _group(self, group: Group, value: Values | None, place: FieldPlace) -> FormPart:
        sights = self.sights
        parts = self._members(group, value, place)
        control = self._control(group, value, place)
        if not group.optional:
            return FormPart("group", control=control, parts=parts)
        in_use, focus = value is not None, self._has_focus(place.name)
        self.has_buttons |= in_use
        return FormPart(
            "optional_group",
            control=control,
            parts=parts,
            noun=_lowered(group.label),
            focus=focus,
            in_use=in_use,
            open=in_use or self.sights > sights,
        )

    def _rows(self, field: Rows, rows: list[Any], place: FieldPlace) -> FormPart:
        parts = [
            self._row(_numbered(field.item, index), row, place / index) for index, row in enumerate(rows)
        ]
        return self._list("rows", field, parts, place, noun=_lowered(field.item.label))

    def _row(self, item: Field, value: Any, place: FieldPlace) -> FormPart:
        row = {"name": place.name, "noun": _lowered(item.label), "focus": self._has_focus(place.name)}
        if isinstance(item, Group):
            parts = self._members(item, value, place)
            return FormPart("group_row", parts=parts, control=self._control(item, value, place), **row)
        return FormPart("row", parts=[self._field(item, value, place)], **row)

    def _steps(self, field: Rows, rows: list[Values], place: FieldPlace) -> FormPart:
        first = next(iter(_menus(field.item).values()))
        picks = {
            f"{place.name}{PICK}{key}": Detailed(label, first.details.get(key, ""))
            for key, label in first.options.items()
        }
        palette = [(value, label, self._has_focus(value)) for value, label in picks.items()]
        parts = [
            self._step(_numbered(field.item, index), row, place / index) for index, row in enumerate(rows)
        ]
        return self._list("steps", field, parts, place, controls.hints_for(first), palette=palette)

    def _step(self, item: Field, row: Values, place: FieldPlace) -> FormPart:
        menus = list[Control]()
        for key, field in _menus(item).items():
            label = f"{item.label}: {_lowered(field.label)}" if menus else item.label
            control = self._control(Field(label), row[key], place / key)
            menus.append(controls.menu(control, field))
        return FormPart("step", name=place.name, noun=_lowered(item.label), menus=menus)

    def _list(
        self,
        template: str,
        field: Rows,
        parts: list[FormPart],
        place: FieldPlace,
        hints: Iterable[str] = (),
        **more: Any,
    ) -> FormPart:
        control = self._control(replace(field, help="\n".join(filter(None, [field.help, *hints]))), [], place)
        full, focus = len(parts) >= field.most, self._has_focus(place.name)
        return FormPart(
            template, control=control, parts=parts, full=full, most=field.most, focus=focus, **more
        )


def _numbered(item: Field, index: int) -> Field:
    return replace(item, label=f"{item.label} {index + 1}")


def _menus(item: Field) -> dict[str, Choice]:
    members = item.fields if isinstance(item, Group) else {}
    return {key: field for key, field in members.items() if isinstance(field, Choice)}


def _is_wordy(field: Field) -> bool:
    return bool(field.help) or len(field.label) > SHORT_LABEL


def _lowered(label: str) -> str:
    """The label in the middle of a sentence: "weapon", but "NPC"."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label
