"""Choosing pictures and colours."""

from typing import Any

from django import forms
from django.core.validators import RegexValidator

from pbpsite.appearance import themes, uploads
from pbpsite.communities.models import Community
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.edits import EditForm
from pbpsite.web.forms.fields import AddressField


class PictureField(forms.FileField):
    def __init__(self, shape: uploads.Shape, **options: Any) -> None:
        # HEIC is left out so that an iPhone sends a JPEG in its place.
        widget = forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"})
        super().__init__(widget=widget, **options)
        self.shape = shape

    def clean(self, data: Any, initial: object = None) -> uploads.Encoded | None:
        file = super().clean(data)
        try:
            return uploads.encode_apart(file.read(), self.shape) if file else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class ColourField(forms.CharField):
    widget = forms.ColorInput
    default_validators = [RegexValidator(r"\A#[0-9a-f]{6}\Z", "Give a colour such as #8c2a22.")]

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).lower()


class AppearanceForm(EditForm):
    logo = PictureField(uploads.LOGO, required=False, help_text="Square or wide. It can be see-through.")
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)
    banner = PictureField(
        uploads.BANNER,
        required=False,
        help_text="About 1,600 × 400 pixels is best. A phone shows its middle. 10 MB at most, with the logo.",
    )
    remove_banner = forms.BooleanField(label="Remove the banner", required=False)
    accent_colour = ColourField(help_text="For links and buttons.")
    backdrop_colour = ColourField(help_text="Tints the header and the pages.")
    headings = forms.ChoiceField(choices=themes.HEADINGS, widget=forms.RadioSelect)
    forum_url = AddressField(
        label="Your forum’s address", max_length=200, help_text="The community’s pages link back to it."
    )

    def __init__(self, community: Community, data: Any, files: Any) -> None:
        initial = themes.theme_of(community)._asdict() | {"forum_url": community.forum_url}
        super().__init__(data, files, initial=initial)
        for name in ("logo", "banner"):
            if not getattr(community, name):
                del self.fields[f"remove_{name}"]

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        for name in ("logo", "banner"):
            if values.pop(f"remove_{name}", False) and not values[name]:
                values[name] = False
        return values
