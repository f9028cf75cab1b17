"""Edit forms notice what was saved after they were opened, and merge with it.

A form carries the values that it was opened with. A field that its sender left alone takes whatever
is saved now. One that both sides changed is shown as a clash, and saving again then replaces it.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from pbpsite.web.text import clipped, plain_newlines

OPENED_WITH = "opened-with"
UNKNOWN = object()  # equal to no value, so that any difference is a clash
SHOWN_OF_A_CLASH = 300  # characters


def merge(opened: Any, mine: Any, saved: Any) -> tuple[Any, bool]:
    """The value to go on with, and whether it would overwrite someone's change."""
    if same(mine, opened):
        return saved, False
    return mine, not (same(saved, opened) or same(saved, mine))


def same(one: Any, other: Any) -> bool:
    return bool(_comparable(one) == _comparable(other))


def clash_message(label: object, saved: str) -> str:
    shown = clipped(saved, SHOWN_OF_A_CLASH)
    return f"{label} was changed to “{shown}” after you opened this form. Save again to use yours instead."


def _comparable(value: Any) -> Any:
    """A browser sends line breaks in its own way."""
    if isinstance(value, dict):
        return {key: _comparable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    return plain_newlines(value).strip() if isinstance(value, str) else value


class RemembersOpening(forms.Form):
    """Crispy draws `opened_with` as a hidden input."""

    @property
    def saved_values(self) -> Mapping[str, Any]:
        """What is stored now, as it would be typed."""
        raise NotImplementedError

    @property
    def opened_with_name(self) -> str:
        return self.add_prefix(OPENED_WITH)

    @property
    def opened_with(self) -> str:
        """A form that comes back has been merged, so it goes on from what is stored now."""
        return signing.dumps(self.saved_values, salt=OPENED_WITH, compress=True)

    @cached_property
    def opened_values(self) -> Mapping[str, Any]:
        if self.opened_with_name not in self.data:
            return self.saved_values
        try:
            return dict(signing.loads(self.data[self.opened_with_name], salt=OPENED_WITH))
        except signing.BadSignature:
            return {}


class EditForm(RemembersOpening):
    """Give it what is stored now as `initial`, whether it is bound or not."""

    @cached_property
    def saved_values(self) -> dict[str, list[str]]:
        return {each.name: _as_sent(each, each.initial) for each in self if _is_merged(each)}

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound and self.opened_with_name in self.data else []
        super().full_clean()
        for field in clashes:
            self.add_error(
                field.name, clash_message(field.label, _in_words(field, self.saved_values[field.name]))
            )

    def _merge(self) -> list[forms.BoundField]:
        merged, clashes = QueryDict(mutable=True), []
        merged.update(self.data)
        for name, saved in self.saved_values.items():
            field = self[name]
            value, clash = merge(self.opened_values.get(name, UNKNOWN), _as_sent(field, field.data), saved)
            merged.setlist(field.html_name, value)
            if not value:
                del merged[field.html_name]
            if clash:
                clashes.append(field)
        self.data = merged
        return clashes


def _is_merged(field: forms.BoundField) -> bool:
    return not (field.is_hidden or isinstance(field.field.widget, forms.PasswordInput | forms.FileInput))


def _as_sent(field: forms.BoundField, value: Any) -> list[str]:
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    shown: Any = field.field.widget.format_value(field.field.prepare_value(value))
    return sorted(str(each) for each in (shown if isinstance(shown, list) else [shown]) if each)


def _in_words(field: forms.BoundField, sent: list[str]) -> str:
    if field.widget_type == "checkbox":
        return "yes" if sent else "no"
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return ", ".join(labels.get(each, each) for each in sent) or "none"
