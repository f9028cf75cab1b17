"""Arranges a form's fields into sections, grids, folds and rows, with each problem beside its field."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.utils.safestring import SafeString

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Number, Rows, Text, Values
from pbpsite.rules.problems import Path, Problem
from pbpsite.web.forms.declared import controls
from pbpsite.web.forms.declared.controls import Control
from pbpsite.web.forms.declared.markup import NOTHING, fill, joined
from pbpsite.web.forms.declared.submission import ADD, PICK, REMOVE, join
from pbpsite.web.forms.declared.typed import typed, typed_values

# Enter presses a form's first submit button, which must not be an Add or a Remove.
DEFAULT_BUTTON = SafeString('<button class="visually-hidden" tabindex="-1" aria-hidden="true">Send</button>')
FULL = '<p class="help">There is room for {} at most.</p>'
CROSS = '<span aria-hidden="true">✕</span><span class="visually-hidden">Remove {}</span>'
SHORT_LABEL = 14
MOST_REDRAWN = 250_000  # Characters in one form. Built into a page, text can take 75 times its size.
NOT_IN_AN_ID = re.compile(r"[^\w-]")


@dataclass(slots=True)
class Place:
    name: str
    path: Path = ()
    optional: bool = False  # inside a group that may be left alone

    def __truediv__(self, step: str | int) -> "Place":
        return Place(join(self.name, step), (*self.path, step), self.optional)


class Layout:
    """One drawing of one form."""

    def __init__(self, id_format: str, problems: Iterable[Problem], staff: bool, focus: str | None) -> None:
        self.id_format = id_format
        self.unplaced = list(problems)
        self.staff = staff
        self.focus = focus
        self.sights = 0  # problems and focus drawn so far: a fold that gains one is left open
        self.has_buttons = False
        self.room = MOST_REDRAWN

    def draw(self, fields: Fields, values: Values, prefix: str) -> SafeString:
        body = self._fields(fields, values, Place(prefix))
        return DEFAULT_BUTTON + body if self.has_buttons else body

    def _fields(self, fields: Fields, values: Values, place: Place) -> SafeString:
        # Advanced fields of no section share one fold, at the end.
        ordered = sorted(fields.items(), key=lambda item: item[1].advanced and not item[1].section)
        sections = groupby(ordered, lambda item: item[1].section)
        return joined(self._section(title, dict(members), values, place) for title, members in sections)

    def _section(self, title: str, fields: Fields, values: Values, place: Place) -> SafeString:
        usual = {key: field for key, field in fields.items() if not field.advanced}
        advanced = {key: field for key, field in fields.items() if field.advanced}
        body = self._grids(usual, values, place)
        if advanced:
            sights = self.sights
            inner = self._grids(advanced, values, place)
            in_use = any(values[key] != typed(field, field.default) for key, field in advanced.items())
            summary = title if title and not usual else "More options"
            body += _fold(summary, inner, in_use or self.sights > sights)
        # A list that is alone in a section of its own name needs no second heading.
        if not (title and usual) or [field.label for field in fields.values()] == [title]:
            return body
        return fill('<fieldset class="part"><legend>{}</legend>{}</fieldset>', title, body)

    def _grids(self, fields: Fields, values: Values, place: Place) -> SafeString:
        parts = []
        for grid, run in groupby(fields, lambda key: self._grid_for(fields[key])):
            keys, sights = list(run), self.sights
            cells = joined(self._field(fields[key], values[key], place / key) for key in keys)
            if grid and len(keys) > 1:
                roomy = self.sights > sights or any(_is_wordy(fields[key]) for key in keys)
                cells = fill('<div class="{}{}">{}</div>', grid, " roomy" if roomy else "", cells)
            parts.append(cells)
        return joined(parts)

    def _grid_for(self, field: Field) -> str:
        if field.staff and not self.staff:
            return ""
        if isinstance(field, Number):
            return "numbers"
        return "pairs" if (isinstance(field, Text) and not field.multiline) or controls.is_menu(field) else ""

    def _field(self, field: Field, value: Any, place: Place) -> SafeString:
        if field.staff and not self.staff:
            return controls.locked(self._control(field, value, place))
        if isinstance(field, Rows) and field.steps:
            return self._steps(field, value, place)
        if isinstance(field, Rows):
            return self._rows(field, value, place)
        if isinstance(field, Group):
            return self._group(field, value, place)
        return controls.draw(self._control(field, value, place), may_settle=not place.optional)

    def _control(self, field: Field, value: Any, place: Place) -> Control:
        """Takes the problems at or under this place, so a group calls it after drawing its members."""
        depth = len(place.path)
        errors = [problem.message for problem in self.unplaced if problem.path[:depth] == place.path]
        if errors:
            self.unplaced = [problem for problem in self.unplaced if problem.path[:depth] != place.path]
            self.sights += 1
        value = value if isinstance(field, Group | Rows) else self._within_room(value)
        return Control(field, place.name, self._id(place), value, errors, controls.hints_for(field))

    def _within_room(self, value: Any) -> Any:
        """Text that does not fit was pasted, so its sender still has it."""
        size = len(str(value))
        if size > self.room:
            return ""
        self.room -= size
        return value

    def _id(self, place: Place) -> str:
        return NOT_IN_AN_ID.sub("_", self.id_format % place.name)

    def _members(self, group: Group, value: Values | None, place: Place) -> SafeString:
        inside = replace(place, optional=place.optional or group.optional)
        return self._fields(group.fields, value or typed_values(group.fields, {}), inside)

    def _group(self, group: Group, value: Values | None, place: Place) -> SafeString:
        sights = self.sights
        body = self._members(group, value, place)
        control = self._control(group, value, place)
        if not group.optional:
            return self._fieldset("part", control, place, body)
        if value is not None:
            body += self._button(REMOVE, place, control.id, fill("Clear {}", _lowered(group.label)))
        summary = fill("{} <small>{}</small>", group.label, "optional" if value is None else "in use")
        fold = _fold(summary, control.notes + body, value is not None or self.sights > sights)
        return fill('<div id="{}"{}>{}</div>', control.id, self._autofocus(place), fold)

    def _rows(self, field: Rows, rows: list[Any], place: Place) -> SafeString:
        whole = self._id(place)
        body = joined(self._row(field.item, row, place / index, whole) for index, row in enumerate(rows))
        if len(rows) < field.most:
            body += self._button(ADD, place, whole, fill("Add {}", _lowered(field.item.label)))
        else:
            body += fill(FULL, field.most)
        return self._fieldset("part", self._control(field, rows, place), place, body)

    def _row(self, item: Field, value: Any, place: Place, whole: str) -> SafeString:
        item = replace(item, label=f"{item.label} {int(place.path[-1]) + 1}")
        label = fill('Remove<span class="visually-hidden"> {}</span>', _lowered(item.label))
        # A row of empty tick boxes would otherwise send nothing, and vanish.
        tail = fill('<input type="hidden" name="{}" value="">', join(place.name, "row"))
        tail += self._button(REMOVE, place, whole, label)
        if isinstance(item, Group):
            body = self._members(item, value, place)
            return self._fieldset("form-row", self._control(item, value, place), place, body + tail)
        body = self._field(item, value, place)
        return fill('<div class="input-row"{}>{}{}</div>', self._autofocus(place), body, tail)

    def _steps(self, field: Rows, rows: list[Values], place: Place) -> SafeString:
        """The buttons come first, so that they stay under the thumb as the list grows."""
        whole, menus = self._id(place), _menus(field.item)
        first = next(iter(menus.values()))
        buttons = joined(
            self._button(
                ADD, Place(f"{place.name}{PICK}{key}"), whole, controls.detailed(first, key), step=True
            )
            for key in first.options
        )
        body = (
            fill('<div class="palette">{}</div>', buttons)
            if len(rows) < field.most
            else fill(FULL, field.most)
        )
        lines = joined(self._step(field.item, row, place / index, whole) for index, row in enumerate(rows))
        body += lines and fill('<ol class="steps">{}</ol>', lines)
        control = self._control(field, rows, place)
        control.hints += controls.hints_for(first)
        return self._fieldset("part", control, place, body)

    def _step(self, item: Field, row: Values, place: Place, whole: str) -> SafeString:
        title, menus, notes = f"{item.label} {int(place.path[-1]) + 1}", NOTHING, NOTHING
        for key, field in _menus(item).items():
            control = replace(self._control(field, row[key], place / key), hints=[])
            label = f"{title}: {_lowered(field.label)}" if menus else title
            menus += controls.bare_menu(control, field, label)
            notes += control.notes
        remove = self._button(REMOVE, place, whole, fill(CROSS, _lowered(title)))
        return fill("<li><div>{}{}</div>{}</li>", menus, remove, notes)

    def _fieldset(self, style: str, control: Control, place: Place, body: SafeString) -> SafeString:
        return fill(
            '<fieldset class="{}" id="{}"{}{}><legend>{}</legend>{}{}</fieldset>',
            style,
            control.id,
            control.described,
            self._autofocus(place),
            control.field.label,
            control.notes,
            body,
        )

    def _autofocus(self, place: Place) -> SafeString:
        """Brings the reader back to the list that they changed, with or without JavaScript."""
        if place.name != self.focus:
            return NOTHING
        self.sights += 1
        return SafeString(' tabindex="-1" autofocus')

    def _button(
        self, action: str, place: Place, redrawn: str, label: SafeString, *, step: bool = False
    ) -> SafeString:
        self.has_buttons = True
        return fill(
            '<button class="small {0}" name="{0}" value="{1}" formnovalidate data-reshape'
            ' hx-post="" hx-target="#{2}" hx-select="#{2}" hx-swap="outerHTML" hx-push-url="false"'
            ' hx-sync="closest form:drop"{4}>{3}</button>',
            action,
            place.name,
            redrawn,
            label,
            " autofocus" if step and place.name == self.focus else "",
        )


def _menus(item: Field) -> dict[str, Choice]:
    members = item.fields if isinstance(item, Group) else {}
    return {key: field for key, field in members.items() if isinstance(field, Choice)}


def _fold(summary: str, body: SafeString, opened: bool) -> SafeString:
    return fill(
        '<details class="fold"{}><summary>{}</summary><div class="stack">{}</div></details>',
        " open" if opened else "",
        summary,
        body,
    )


def _is_wordy(field: Field) -> bool:
    return bool(field.help) or len(field.label) > SHORT_LABEL


def _lowered(label: str) -> str:
    """The label in the middle of a sentence: "weapon", but "NPC"."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label
