"""Fields and widgets for the forms of any app, and how every form is drawn."""

from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.forms.renderers import TemplatesSetting

from pbpsite.rules.inputs.fields import Text
from pbpsite.rules.problems import Invalid


class TidyField(forms.CharField):
    """Text tidied as a sheet's is: no control characters, and one line unless the widget has more."""

    def to_python(self, value: Any) -> str:
        multiline = isinstance(self.widget, forms.Textarea)
        try:
            return str(
                Text(str(self.label), self.max_length or 0, multiline=multiline, optional=True).clean(value)
            )
        except Invalid as invalid:
            raise forms.ValidationError(str(invalid)) from invalid


class AddressField(forms.URLField):
    """A text box, since a browser's own box for addresses refuses one that lacks https://."""

    widget = forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"})
    default_validators = [URLValidator(["http", "https"])]

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, assume_scheme="https", **options)


class LongSelect(forms.Select):
    """One template for the whole list. Django's own draws two for each option."""

    template_name = "pbp/select.html"


class SearchForm(forms.Form):
    def __init__(self, text: str, longest: int, label: str, hint: str = "") -> None:
        super().__init__(initial={"q": text})
        box = forms.SearchInput({"aria-label": label, "placeholder": hint or label})
        self.fields["q"] = forms.CharField(label="", max_length=longest, required=False, widget=box)


LONGEST_REDRAWN = 100_000  # Characters. Escaped and built into a page, text can take 75 times its size.


class BoundField(forms.BoundField):
    def value(self) -> Any:
        """Text this long was pasted, so its sender still has it."""
        value = super().value()
        return "" if isinstance(value, str) and len(value) > LONGEST_REDRAWN else value


class Renderer(TemplatesSetting):
    bound_field_class = BoundField
