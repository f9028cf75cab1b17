"""The edit form for declared fields. Groups merge field by field, and lists row by row."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from pbpsite.rules.inputs.fields import Field, Fields, Group, Number, Rows, Text, Values
from pbpsite.rules.problems import Path, Problem
from pbpsite.web.forms.declared.form import DeclaredForm
from pbpsite.web.forms.declared.typed import in_words, typed, typed_values
from pbpsite.web.forms.edits import UNKNOWN, RemembersOpening, clash_message, merge, same


class DeclaredEditForm(RemembersOpening, DeclaredForm):
    """Give it what is stored now as `initial`, or as `saved` if it is to open with something else.

    With neither, it is the form for a new thing, and there is nothing to merge with.
    """

    def __init__(self, *args: Any, saved: Mapping[str, Any] | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self._saved = self.initial if saved is None else saved

    @cached_property
    def saved_values(self) -> Values:
        return typed_values(self.declared, self._saved)

    @property
    def opened_with(self) -> str:
        unmerged = self.reshaping and self.data.get(self.opened_with_name)
        return unmerged or super().opened_with

    @cached_property
    def typed(self) -> Values:
        return self._merged[0]

    def objections(self) -> list[Problem]:
        return [*self._merged[1], *self._emptied(self.declared, self.typed, ())]

    @cached_property
    def _merged(self) -> tuple[Values, list[Problem]]:
        # Adding a row redraws only its list, so the rest of the page would miss a merge.
        if not (self.is_bound and self._saved) or self.reshaping:
            return self.read(typed_values(self.declared, self.initial)), []
        clashes = list[Problem]()
        mine = self.read(self.saved_values)
        return _merge_all(self.declared, self.opened_values, mine, self.saved_values, (), clashes), clashes

    def _emptied(self, fields: Fields, values: Values, path: Path) -> Iterator[Problem]:
        """An empty box would be read as the default, which whoever emptied it may not know."""
        for key, field in fields.items():
            here, value = (*path, key), values[key]
            if isinstance(field, Group) and not field.optional:
                yield from self._emptied(field.fields, value, here)
            elif isinstance(field, Number | Text) and field.default and self._sent_empty(here, value):
                usual = (
                    f"{field.label} is empty. Type a value, such as the usual {typed(field, field.default)}"
                )
                blank = f", or “{field.blank_word}”" if isinstance(field, Number) and field.optional else ""
                yield Problem(here, f"{usual}{blank}.")

    def _sent_empty(self, path: Path, value: str) -> bool:
        return not value.strip() and self.add_prefix("-".join(map(str, path))) in self.data


def _merge_all(
    fields: Fields, opened: Mapping[str, Any], mine: Values, saved: Values, path: Path, clashes: list[Problem]
) -> Values:
    merged = {}
    for key, field in fields.items():
        versions = opened.get(key, _if_new(field)), mine[key], saved[key]
        merged[key], clash = merge(*versions)
        if not clash:
            continue
        if isinstance(field, Group) and all(isinstance(each, dict) for each in versions):
            merged[key] = _merge_all(field.fields, *versions, (*path, key), clashes)
        elif isinstance(field, Rows) and (rows := _merge_rows(*versions)) is not None:
            merged[key] = rows
        else:
            clashes.append(Problem((*path, key), clash_message(field.label, in_words(field, saved[key]))))
    return merged


def _if_new(field: Field) -> Any:
    """A list that the form did not have when it was opened, such as the kit before there was a catalog."""
    return [] if isinstance(field, Rows) else UNKNOWN


def _merge_rows(opened: list[Any], mine: list[Any], saved: list[Any]) -> list[Any] | None:
    """None if both sides changed one row. Rows move, so each is known by its first field."""
    removed, added = _without(opened, saved), _without(saved, opened)
    i_removed, i_added = _without(opened, mine), _without(mine, opened)
    both_removed = _without(removed, _without(removed, i_removed))
    only_theirs, only_mine = _without(added, i_added), _without(i_added, added)
    if only_theirs and only_mine and both_removed:
        return None
    if any(_first(one) == _first(other) for one in only_theirs for other in only_mine + both_removed):
        return None
    if any(_first(one) == _first(other) for one in only_mine for other in both_removed):
        return None
    merged = list(mine)
    for row in _without(removed, i_removed):
        place = next(index for index, each in enumerate(merged) if same(each, row))
        successor = [each for each in only_theirs if _first(each) == _first(row)][:1]
        merged[place : place + 1] = successor
        only_theirs = _without(only_theirs, successor)
    return merged + only_theirs


def _first(row: Any) -> Any:
    return next(iter(row.values()), None) if isinstance(row, dict) else row


def _without(rows: list[Any], taken: list[Any]) -> list[Any]:
    """Each taken row cancels one equal row."""
    left = list(rows)
    for row in taken:
        place = next((index for index, each in enumerate(left) if same(each, row)), None)
        if place is not None:
            del left[place]
    return left
