"""Widgets for the forms of any app."""

from django import forms


class LongSelect(forms.Select):
    """One template for the whole list. Django's own draws two for each option."""

    template_name = "pbp/select.html"
