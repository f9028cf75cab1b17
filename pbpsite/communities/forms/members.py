"""The forms of the members page."""

from datetime import date, datetime, timedelta
from typing import Any

from django import forms

from pbpsite.accounts.forms import TimeZoneField
from pbpsite.accounts.models import User
from pbpsite.communities.models import Role
from pbpsite.web.forms.edits import EditForm

LONGEST_ABSENCE = timedelta(days=366)


class RoleForm(EditForm):
    role = forms.TypedChoiceField(
        choices=Role.choices,
        coerce=Role,
        widget=forms.RadioSelect,
        help_text="A GM approves sheets, runs battles and invites. An owner also sets roles and settings.",
    )


class InvitationForm(forms.Form):
    lifetime = forms.TypedChoiceField(
        label="The link works for",
        choices=[(7, "A week"), (1, "A day"), (30, "30 days"), (0, "As long as it is not revoked")],
        coerce=lambda days: timedelta(days=int(days)),
    )


class AwayForm(EditForm):
    time_zone = TimeZoneField()
    away_from = forms.DateField(
        label="First day away", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    away_until = forms.DateField(
        label="Last day away", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, *args: Any, now: datetime, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.now = now
        for field in self.fields.values():
            if isinstance(field, forms.DateField):
                field.input_formats = ["%Y-%m-%d"]  # 03/04 is a different day in different countries
                field.error_messages["invalid"] = "Write the date as year-month-day, such as 2030-04-23."

    def clean_away_until(self) -> date | None:
        first: date | None = self.cleaned_data.get("away_from")
        last: date | None = self.cleaned_data["away_until"]
        if last is None:
            if first:
                raise forms.ValidationError("Say when you will be back, or clear both dates.")
            return None
        if last < (first or last):
            raise forms.ValidationError("The last day comes before the first.")
        today = User(time_zone=self.cleaned_data.get("time_zone", "")).today(self.now)
        if last < today:
            raise forms.ValidationError("That day has passed.")
        if last > today + LONGEST_ABSENCE:
            raise forms.ValidationError("The last day can be a year from now at most.")
        return last
