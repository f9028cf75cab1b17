"""The roller's forms."""

from typing import Any

from django import forms

from battles.rolls.checking.citations import MOST_CHARACTERS
from battles.rolls.models import LABEL_LENGTH, REASON_LENGTH
from battles.rolls.playable import playable_by, stats_of
from battles.rolls.services.free_rolls import full_label
from battles.rolls.services.roll_requests import MOST_MEMBERS
from characters.models import Character
from pbpsite.communities.models import Community, Member
from pbpsite.dice.expressions import Notation
from pbpsite.dice.notation import NotationError, parse
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.fields import LongSelect, TidyField

KINDS = [
    ("", "All rolls"),
    ("free", "Free rolls"),
    ("battle", "Battle rolls"),
    ("void", "Void"),
    ("sealed", "Sealed"),
]
LARGEST_KEY = 2**63 - 1


class NotationField(forms.CharField):
    def __init__(self) -> None:
        self.stats: dict[str, int] = {}
        typing = {
            "autocomplete": "off",
            "autocapitalize": "off",
            "spellcheck": "false",
            "placeholder": "1d20+5",
        }
        super().__init__(
            label="Dice",
            strip=False,
            widget=forms.TextInput(typing),
            error_messages={"required": "Type the dice to roll, such as 1d20+5."},
        )

    def clean(self, value: Any) -> Notation:
        text = super().clean(value)
        try:
            return parse(text, names=self.stats) if self.stats else parse(text)
        except NotationError as error:
            raise forms.ValidationError(pointed(error, text)) from error


def pointed(error: NotationError, text: str) -> str:
    rest = text[error.position :][:12].strip()
    return f"{error.message} (At character {error.position + 1}: “{rest}”.)" if rest else error.message


class DiceForm(forms.Form):
    expression = NotationField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "expression" in data:
            try:
                full_label(data["expression"], data.get("label", ""))
            except Refusal as refusal:
                self.add_error("label" if data.get("label") else "expression", str(refusal))
        return data


class CharacterForm(forms.Form):
    character = forms.ModelChoiceField[Character](
        None,
        required=False,
        empty_label="No character",
        widget=LongSelect,
        error_messages={"invalid_choice": "You can roll only for your own characters."},
    )

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound or self.data.get("character"):
            self.offer_characters(member)

    def offer_characters(self, member: Member) -> None:
        """Skipped for a roll with no character, which is the busiest request that writes."""
        field: Any = self.fields["character"]
        field.queryset = playable = playable_by(member)
        # A GM's list holds the whole bestiary, which is not worth loading to be named.
        field.widget.choices = lambda: [("", field.empty_label), *playable.values_list("pk", "name")]


class RollForm(CharacterForm, DiceForm):
    label = forms.CharField(label="What for", max_length=LABEL_LENGTH, required=False)
    sealed = forms.BooleanField(
        label="Seal this roll", required=False, help_text="Only GMs can see it until one of them unseals it."
    )
    field_order = ["character"]  # The dice can name its stats.

    def clean_character(self) -> Character | None:
        character: Character | None = self.cleaned_data["character"]
        field: Any = self.fields["expression"]
        field.stats = stats_of(character)
        return character


class RequestForm(DiceForm):
    label = forms.CharField(label="Purpose", max_length=LABEL_LENGTH)
    members = forms.ModelMultipleChoiceField[Member](
        None,
        label="Who rolls",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one member."},
    )

    def __init__(self, community: Community, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["members"]
        field.queryset = community.members.active().named()

    def clean_members(self) -> list[Member]:
        members = list(self.cleaned_data["members"])
        if len(members) > MOST_MEMBERS:
            raise forms.ValidationError(f"A request can name {MOST_MEMBERS} members at most.")
        return members


class LogForm(forms.Form):
    member = forms.ModelChoiceField[Member](None, required=False, empty_label="Everyone", widget=LongSelect)
    character = forms.ModelChoiceField[Character](None, required=False, widget=forms.HiddenInput)
    kind = forms.ChoiceField(label="Show", choices=KINDS, required=False)
    text = forms.CharField(label="Label, name or dice", max_length=LABEL_LENGTH, required=False)
    before = forms.IntegerField(min_value=0, max_value=LARGEST_KEY, required=False)

    def __init__(self, community: Community, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["member"].queryset = community.members.filter(stream__isnull=False).named()
        fields["character"].queryset = Character.objects.filter(community=community)


class VoidForm(forms.Form):
    reason = TidyField(
        label="Reason",
        max_length=REASON_LENGTH,
        help_text="Shown with your name to everyone who can see the roll.",
    )


class PostForm(forms.Form):
    text = forms.CharField(
        label="A post or a whole thread",
        help_text="Select it on the forum's page and paste it here, or copy its code from the editor.",
        max_length=MOST_CHARACTERS,
        widget=forms.Textarea({"rows": 8}),
    )


class VerifyForm(forms.Form):
    file = forms.FileField(
        label="A receipt, a stream, a roll log or a battle",
        help_text="A JSON file saved from this site. Gzip one that is over 10 MB, or use pbpsite verify.",
        required=False,
    )
    text = forms.CharField(label="Or paste its text", required=False, widget=forms.Textarea({"rows": 4}))

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if not (file or text or self.errors):
            self.add_error("file", "Choose a file, or paste its text below.")
        return {
            "source": "file" if file else "text",
            "content": file.read() if file else (text or "").encode(),
        }
