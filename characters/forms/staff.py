"""What GMs fill in: decisions, GM-only fields, gifts and a profile's fields."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from characters import kit_fields, legality
from characters.models import Character, ReviewStatus, Version, profiles
from characters.models.review import COMMENT_LENGTH
from pbpsite.communities.models import Community, Member
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Flag, Group, Number, Rows, Text, Values
from pbpsite.rules.problems import Invalid
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm


class DecisionForm(DeclaredForm):
    """A GM's answer to a sheet, an application or a proposal."""

    def __init__(self, data: QueryDict | None) -> None:
        comment = Text(
            "Comment", COMMENT_LENGTH, multiline=True, optional=True, help="Needed if you return it."
        )
        super().__init__({"comment": comment}, data, check=self._explained)
        self.status = ReviewStatus.APPROVED if data and "approve" in data else ReviewStatus.RETURNED

    def _explained(self, values: Values) -> None:
        if self.status == ReviewStatus.RETURNED and not values["comment"]:
            raise Invalid.because("Say what should change, so that it can be put right.", "comment")


def staff_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    declared = fields_of(character.system.Sheet)
    fields = {key: declared[key] for key in legality.staff_keys(character.system)}
    reason = Text("Reason", 200, optional=True, help="Shown in the sheet's history.")
    return DeclaredEditForm(fields | {"reason": reason}, data, character.current.sheet, staff=True)


def gift_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    catalog = character.community.catalog
    menu = kit_fields.menu(
        character.system, catalog.approved(), catalog.filter(status=ReviewStatus.WITHDRAWN)
    )
    return DeclaredForm(kit_fields.row_fields(menu), data)


class ApproveForm(forms.Form):
    """The tick box beside one sheet in a list."""

    def __init__(self, version: Version) -> None:
        super().__init__(auto_id=False)
        box = forms.CheckboxInput({"value": version.pk, "aria-label": f"Approve {version}"})
        self.fields["sheet"] = forms.BooleanField(label="Approve", required=False, widget=box)


class HandOverForm(forms.Form):
    member = forms.ModelChoiceField(Member.objects.none(), label="New player")

    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["member"].queryset = character.community.members.active().named()  # type: ignore[attr-defined]


class ProfileFieldsForm(DeclaredEditForm):
    """Each field that exists has a part of its own, so that its text follows a change of label."""

    def __init__(self, community: Community, data: QueryDict | None) -> None:
        self.existing = profiles.defined(community)
        label = Text("Label", profiles.LABEL_LENGTH, optional=True)
        parts = {"label": label, "long": Flag("Long text"), "place": Number("Place", 1, 99, optional=True)}
        fields: dict[str, Field] = {each.name: Group(each.label, parts) for each in self.existing}
        row = Group("Field", {"label": replace(label, optional=False), "long": parts["long"]}, optional=True)
        fields["new"] = Rows("New fields", row, most=profiles.MOST_FIELDS)
        fields["approval"] = Flag("A GM must approve changes to a profile")
        initial: Values = {
            each.name: {"label": each.label, "long": each.long, "place": place}
            for place, each in enumerate(self.existing, 1)
        }
        super().__init__(fields, data, initial | {"approval": community.profile_approval_required})

    @property
    def profile_fields(self) -> list[profiles.ProfileField]:
        """One that is moved to another's place goes in front of it if moved up, and behind it if down."""
        rows = [(self.values[each.name], place, each) for place, each in enumerate(self.existing, 1)]
        rows.sort(key=lambda row: (row[0]["place"] or row[1], -row[1]))
        kept = [replace(each, label=row["label"], long=row["long"]) for row, _, each in rows if row["label"]]
        return profiles.extended(kept, [(row["label"], row["long"]) for row in self.values["new"]])
