"""A community's settings, and the forms of its members page."""

import re
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from pbpsite.accounts.forms import TimeZoneField
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Dialect, Role
from pbpsite.communities.services import ADDRESS_TAKEN
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.forms.edits import EditForm
from pbpsite.web.forms.fields import TidyField

SLUG_LENGTH = 50
RESERVED_SLUGS = {"new"}
MOST_QUESTIONS = 20
QUESTION_LENGTH = 300
LONGEST_STORY_ASKED = 5000

OPEN, PUBLIC, PRIVATE = "open", "public", "private"


class CommunityForm(forms.Form):
    name = TidyField(label="Name", max_length=80, help_text="Usually the name of your forum.")
    description = TidyField(
        label="Description",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Optional. Shown on the community's front page. BBCode and Markdown work.",
    )
    visibility = forms.ChoiceField(
        label="Who gets in",
        choices=[
            (OPEN, "Anyone can read it and join"),
            (PUBLIC, "Anyone can read it; joining takes an invitation"),
            (PRIVATE, "Only members can read it; joining takes an invitation"),
        ],
        initial=PUBLIC,
        widget=forms.RadioSelect,
        help_text="Whichever you choose, a roll's link opens for anyone who has it.",
    )
    approval_required = forms.BooleanField(
        label="A GM must approve a sheet before it can fight", required=False, initial=True
    )

    def values(self) -> dict[str, Any]:
        """The cleaned data, as fields of a Community."""
        values = dict(self.cleaned_data)
        if visibility := values.pop("visibility", None):
            values |= {"public": visibility != PRIVATE, "open_to_join": visibility == OPEN}
        return values


class NewCommunityForm(CommunityForm):
    slug = forms.CharField(
        label="Address",
        max_length=SLUG_LENGTH,
        required=False,
        help_text="The last part of its links, which never changes. Leave it empty to use the name.",
    )
    dialect = forms.ChoiceField(
        label="Your forum's posts use",
        choices=Dialect.choices,
        initial=Dialect.BBCODE,
        widget=forms.RadioSelect,
        help_text="BBCode for phpBB, MyBB and SMF. Markdown for Discourse, Reddit and Discord.",
    )
    field_order = ["name", "slug", "dialect"]
    folded = ("slug", "description", "approval_required")

    def clean_slug(self) -> str:
        source = self.cleaned_data["slug"] or self.cleaned_data.get("name")
        if not source:
            return ""
        # Some forums read underscores in a link as italics.
        slug = slugify(re.sub(r"[_/.]", " ", source))[:SLUG_LENGTH].strip("-")
        if not slug:
            raise forms.ValidationError("Type an address with some letters from a to z, or digits.")
        if slug in RESERVED_SLUGS or Community.objects.filter(slug=slug).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return slug


class SettingsForm(EditForm, CommunityForm):
    has_expeditions = forms.BooleanField(
        label="Allow expeditions",
        required=False,
        help_text="A party can press on from one battle to the next, carrying its wounds until it rests.",
    )
    level_questions = TidyField(
        label="Questions for a level application",
        max_length=MOST_QUESTIONS * (QUESTION_LENGTH + 2),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One on each line. A player answers them when asking for a new level.",
    )
    min_story_words = forms.IntegerField(
        label="Shortest story in a level application, in words",
        min_value=0,
        max_value=LONGEST_STORY_ASKED,
        help_text="Left empty, it is a page: 250 words.",
        required=False,
    )
    folded = ("has_expeditions", "level_questions", "min_story_words")

    def __init__(self, community: Community, data: QueryDict | None) -> None:
        initial = {name: getattr(community, name, None) for name in self.base_fields}
        initial["min_story_words"] = community.min_story_words or None
        initial["visibility"] = (OPEN if community.open_to_join else PUBLIC) if community.public else PRIVATE
        initial["level_questions"] = "\n".join(community.level_questions)
        super().__init__(data, initial=initial)
        if community.withheld:
            del self.fields["name"], self.fields["description"], self.fields["visibility"]
        if community.system.sheets.ladder is None:
            del self.fields["level_questions"], self.fields["min_story_words"]

    def clean_level_questions(self) -> list[str]:
        lines = (line.strip() for line in self.cleaned_data["level_questions"].splitlines())
        questions = list(dict.fromkeys(filter(None, lines)))
        if len(questions) > MOST_QUESTIONS:
            raise forms.ValidationError(f"There can be {MOST_QUESTIONS} questions at most.")
        if any(len(question) > QUESTION_LENGTH for question in questions):
            raise forms.ValidationError(f"A question can have {QUESTION_LENGTH} characters at most.")
        return questions

    def clean_min_story_words(self) -> int:
        return self.cleaned_data["min_story_words"] or 0


class HouseRulesForm(DeclaredEditForm):
    """The settings that a rule system leaves to each community."""

    def __init__(
        self, system: AnySystem, data: QueryDict | None, current: dict[str, Any] | None = None
    ) -> None:
        fields = {key: field for key, field in fields_of(system.Settings).items() if not field.per_battle}
        super().__init__(fields, data, current, staff=True, prefix="rules")

    def to_store(self) -> Any:
        return stored.plain(self.values)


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
