"""How every form is drawn."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

LONGEST_REDRAWN = 100_000  # Characters. Escaped and built into a page, text can take 75 times its size.


class BoundField(forms.BoundField):
    def value(self) -> Any:
        """Text this long was pasted, so its sender still has it."""
        value = super().value()
        return "" if isinstance(value, str) and len(value) > LONGEST_REDRAWN else value


class Renderer(TemplatesSetting):
    bound_field_class = BoundField
