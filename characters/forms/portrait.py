"""Choosing a portrait."""

from django import forms

from pbpsite.appearance.forms import PictureField
from pbpsite.appearance.uploads import PORTRAIT


class PortraitForm(forms.Form):
    picture = PictureField(
        PORTRAIT,
        help_text="A JPEG, PNG, WebP or GIF of up to 10 MB. It is cut to a square, "
        "and what a camera noted in it, such as where it was taken, is left out.",
    )
