"""Fields and widgets for the forms of any app."""

from typing import Any

from django import forms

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


class LongSelect(forms.Select):
    """One template for the whole list. Django's own draws two for each option."""

    template_name = "pbp/select.html"
