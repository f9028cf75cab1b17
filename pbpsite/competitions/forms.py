"""Forms of ladders and tournaments."""

from typing import Any

from django import forms
from django.http import QueryDict

from battles.forms.powers import HOURS, TIMING
from battles.models import AtDeadline
from pbpsite.competitions.models import MOST_COMPETITORS, NAME_LENGTH, Competitor, Format, Match
from pbpsite.web.forms.fields import TidyField

REPLAY, DRAW = "replay", "draw"


class LadderForm(forms.Form):
    name = TidyField(max_length=NAME_LENGTH, help_text="Such as “Spring season”.")
    with_past = forms.BooleanField(label="Count the battles already fought", required=False, initial=True)


class TournamentForm(forms.Form):
    name = TidyField(max_length=NAME_LENGTH)
    format = forms.ChoiceField(
        choices=[(key, f"{label}, for up to {MOST_COMPETITORS[key]}") for key, label in Format.choices],
        initial=Format.KNOCKOUT,
        widget=forms.RadioSelect,
    )
    description = forms.CharField(
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="Optional: who may enter, the prize, the date of the draw. BBCode and Markdown work.",
    )
    deadline_hours = forms.TypedChoiceField(
        label=TIMING["deadline_hours"].label,
        choices=[("", "No deadlines"), *HOURS.items()],
        coerce=int,
        empty_value=None,
        required=False,
        initial="72",
    )
    at_deadline = forms.ChoiceField(label=TIMING["at_deadline"].label, choices=AtDeadline.choices)


class RulingForm(forms.Form):
    decision = forms.ChoiceField(widget=forms.RadioSelect)
    reason = TidyField(max_length=450, help_text="Everyone who can see the tournament will read it.")
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, match: Match, data: QueryDict | None) -> None:
        self.match, self.sent = match, data and data.get("seen")
        self.standing = (
            f"{match.first_id} {match.second_id} {match.battle_id} {match.outcome} {match.winner_id}"
        )
        super().__init__(data and data.dict() | {"seen": self.standing}, initial={"seen": self.standing})
        self.winners: dict[str, Competitor] = {str(each.pk): each for each in match.pair}
        choices = [(key, f"{each} wins") for key, each in self.winners.items()]
        choices += [] if match.tournament.is_knockout else [(DRAW, "A draw")]
        self.fields["decision"] = forms.ChoiceField(
            choices=[*choices, (REPLAY, "Fight it again")], widget=forms.RadioSelect
        )

    def clean(self) -> None:
        if self.sent and self.sent != self.standing:
            won = f" {self.match.winner} has won it." if self.match.winner else ""
            raise forms.ValidationError(
                f"The match has changed since you opened this form.{won} Send it again to rule all the same."
            )

    def ruling(self) -> dict[str, Any]:
        decision = self.cleaned_data["decision"]
        return {
            "winner": self.winners.get(decision),
            "replay": decision == REPLAY,
            "reason": self.cleaned_data["reason"],
        }
