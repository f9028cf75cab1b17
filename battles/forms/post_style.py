"""An owner's settings for how posts look."""

import re

import msgspec
from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict

from pbpsite.communities.models import Community, Dialect
from pbpsite.posts import printable
from pbpsite.posts.style import PLACEHOLDERS, Style
from pbpsite.web.forms.edits import EditForm

KNOWN = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
COLOUR = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write a colour as # and six digits, such as #aa3322.")


def _choice(label: str, choices: dict[str, str], help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, help_text=help_text, widget=forms.RadioSelect)


class PostStyleForm(EditForm):
    dialect = forms.ChoiceField(
        label="Your forum's posts use",
        choices=Dialect.choices,
        help_text="BBCode for phpBB, MyBB and SMF. Markdown for Discourse, Reddit and Discord.",
    )
    heading = forms.CharField(max_length=120, required=False, help_text=f"Plain words. It can hold {KNOWN}.")
    bold_colour = forms.CharField(
        label="Colour of the heading and names",
        required=False,
        validators=[COLOUR],
        help_text="Such as #aa3322. Markdown and plain text have no colours.",
    )
    working_colour = forms.CharField(label="Colour of the working", required=False, validators=[COLOUR])
    working = _choice(
        "The dice and sums go",
        {"inline": "On each line", "quote": "Together in a quote", "spoiler": "Together in a spoiler"},
        "A spoiler needs a board that has the tag. In Markdown it is Discourse’s.",
    )
    status = _choice("The status block shows", {"whole": "Everyone", "changed": "Only who has changed"})
    links = _choice(
        "Links",
        {"each": "One for each roll", "one": "One for the whole turn"},
        "Some forums, such as Discourse, allow a new user only two links in a post.",
    )
    story = forms.BooleanField(
        label="Give players a box for their story, copied above the numbers", required=False
    )

    def __init__(self, community: Community, data: QueryDict | None) -> None:
        super().__init__(data, initial=msgspec.to_builtins(community.style) | {"dialect": community.dialect})

    def clean_heading(self) -> str:
        heading = printable(self.cleaned_data["heading"])
        if unknown := set(re.findall(r"\{(\w+)\}", heading)) - set(PLACEHOLDERS):
            raise forms.ValidationError(f"There is no {{{min(unknown)}}}. A heading can hold {KNOWN}.")
        return heading

    @property
    def settings(self) -> tuple[Style, str]:
        """The style and the dialect. What is filled in wrongly stays as it is saved."""
        values = {**self.initial, **(self.cleaned_data if self.is_bound else {})}
        return msgspec.convert(values, Style), values["dialect"]
