"""Forms for a GM's powers. Each ends with the reason, which goes on the record."""

from typing import Any

from django import forms

from battles.models import AtDeadline
from battles.models.battle import NOTES_LENGTH
from pbpsite.rules.inputs.fields import Choice, Fields, Flag
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm
from pbpsite.web.forms.edits import EditForm
from pbpsite.web.forms.fields import AddressField, TidyField

PUBLIC = "Everyone who can see the battle will read it."
HOURS = {"12": "12 hours", "24": "1 day", "48": "2 days", "72": "3 days", "168": "1 week", "336": "2 weeks"}

TIMING: Fields = {
    "deadline_hours": Choice("Time for each move", HOURS, optional=True),
    "at_deadline": Choice("When time runs out", dict(AtDeadline.choices), default=AtDeadline.TELL.value),
}
VERDICT: Fields = {
    "verdict": Choice("Decision", {"uphold": "Uphold the dispute", "reject": "Reject it"}),
    "undo": Flag("If upheld, undo that move and all that followed", default=True),
}


class ReasonedForm(DeclaredForm):
    why = TidyField(label="Reason", max_length=450, help_text=PUBLIC)
    trailing = ("why",)


class ReasonedEditForm(DeclaredEditForm, ReasonedForm):
    """For what stays as it is set, whatever moves are made, so that no entry makes the form stale."""


class TurnDownForm(forms.Form):
    why = TidyField(
        label="Reason",
        max_length=450,
        required=False,
        help_text=PUBLIC,
    )


class NotesForm(EditForm):
    notes = forms.CharField(
        label="Private notes",
        help_text="Only GMs see them, and not one who only has a character in the fight.",
        max_length=NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 12}),
    )


class ForumLinkForm(EditForm):
    forum_url = AddressField(label="Link to this turn's forum post", max_length=500)


class ThreadForm(EditForm):
    thread_url = AddressField(
        label="The forum thread's address",
        help_text="Optional. “Copy post” then offers to open it.",
        max_length=500,
    )


def hours_in(values: dict[str, Any]) -> int | None:
    return int(values["deadline_hours"]) if values["deadline_hours"] else None
