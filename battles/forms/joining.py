"""Forms for taking a side in a battle."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from battles.forms.instructions import first_orders, first_orders_field
from battles.models import Seat
from battles.policy.roster import Roster
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.inputs.fields import Choice, Field, Flag, Number, Text
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.fields import LongSelect

MOST_COPIES = 20
NPC_FIELDS: dict[str, Field] = {
    "copies": Number("How many", 1, MOST_COPIES, default=1),
    "hidden": Flag("Hide its stats from players"),
    "called": Text("Its name in this battle", optional=True, advanced=True),
}


class JoinForm(DeclaredForm):
    """Which side to take, and whatever the system asks of this character. A rematch starts as `before`."""

    def __init__(
        self, roster: Roster, character: Character, data: QueryDict | None, before: Pick | None
    ) -> None:
        self.character, self.battle = character, roster.battle
        asked = roster.battle.joining_fields(character.current.sheet, npc=character.npc)
        self.joining = {key: field for key, field in asked.items() if not _is_foregone(field)}
        fields = {"side": _side_field(roster, character, before.side if before else None), **self.joining}
        if character.orders is None and not character.npc:
            fields |= first_orders_field(self.battle.system, self.battle.settings_in_force)
        initial = {**before.options, "hidden": before.hidden, "called": before.name} if before else {}
        super().__init__(fields | NPC_FIELDS if character.npc else fields, data, initial)

    def first_orders(self) -> dict[str, Any] | None:
        return first_orders(self.battle.system, self.battle.settings_in_force, self.values)

    def pick(self) -> Pick:
        values = self.values
        side, answers = values["side"], stored.plain({key: values[key] for key in self.joining})
        if not self.character.npc:
            return Pick(self.character, side, options=answers)
        return Pick(self.character, side, values["hidden"], answers, values["copies"], values["called"])


class PickerForm(forms.Form):
    """Whose `JoinForm` to show."""

    def __init__(self, label: str, names: dict[str, str], chosen: Character | None) -> None:
        super().__init__(initial={"character": chosen and chosen.pk}, auto_id="%s")
        self.fields["character"] = forms.ChoiceField(label=label, choices=names, widget=LongSelect)


class FighterForm(forms.Form):
    """One of a member's own characters, where there is no side to choose."""

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fighters = member.characters.own_fighters()
        self.fields["character"] = forms.ModelChoiceField(self.fighters, label="Fight as", empty_label=None)


class ChangeSideForm(DeclaredForm):
    def __init__(self, roster: Roster, movable: Sequence[Seat], data: QueryDict | None) -> None:
        teams = roster.teams
        fields = {
            "seat": Choice("Move", {str(seat.pk): seat.name for seat in movable}),
            "side": Choice("To", _described(roster, [*teams, sides.unused(teams)])),
        }
        super().__init__(fields, data, auto_id="move-%s")


def _is_foregone(field: Field) -> bool:
    """A system's question with one possible answer is left to its default."""
    return isinstance(field, Choice) and list(field.options) == [field.default]


def _side_field(roster: Roster, character: Character, former: str | None) -> Choice:
    if fixed := roster.battle.fixed_sides(character.current.sheet):
        return Choice("Side", _described(roster, fixed), default=former if former in fixed else fixed[0])
    teams = roster.teams
    new = former if former and former not in teams else sides.unused(teams)
    default = former or _likeliest(roster, character) or new
    # Whoever is challenged by one lone fighter has come to fight them.
    is_duel = len(roster.seats) == 1 and not (roster.battle.open_to_join or roster.seats_of(character.member))
    return Choice("Side", _described(roster, [*teams, new]), default=default, advanced=is_duel)


def _likeliest(roster: Roster, character: Character) -> str | None:
    """NPCs stand together, and so do those who face them. Otherwise players make two sides, and even them."""
    teams = roster.teams
    if len(teams) == 1 and not character.npc:
        return None
    alike = list(dict.fromkeys(seat.side for seat in roster.seats if seat.npc == character.npc))
    return min(reversed(alike), key=lambda side: len(teams[side]), default=None)


def _described(roster: Roster, offered: Sequence[str]) -> dict[str, str]:
    company = {side: f"with {sides.some_of(names)}" for side, names in roster.teams.items()}
    return {side: f"{sides.title(side)}, {company.get(side, 'empty so far')}" for side in offered}
