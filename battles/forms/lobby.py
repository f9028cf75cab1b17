"""Forms for setting a battle up and for joining it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from battles.forms.powers import TIMING, hours_in
from battles.models import Battle, Seat
from battles.services.lobby import Terms
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.communities.declared import DeclaredForm
from pbpsite.communities.forms.widgets import LongSelect
from pbpsite.communities.models import Community, Member
from pbpsite.rules import sides, stored, systems
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Field, Flag, Number, Text

MOST_COPIES = 20


class MemberField(forms.ModelChoiceField[Member]):
    widget = LongSelect

    def __init__(self, but: Member, **options: Any) -> None:
        super().__init__(but.community.members.active().named().exclude(pk=but.pk), **options)


class TermsForm(DeclaredForm):
    """The battle's own terms, then the rule settings: first those meant for each battle."""

    def __init__(self, community: Community, data: QueryDict | None, initial: dict[str, Any]) -> None:
        self.settings = fields_of(systems.system(community.system).Settings)
        fields: dict[str, Field] = {
            "title": Text("Title", 100, optional=True, help="Optional. The forum thread's name works well."),
            "open_to_join": Flag("Any member may join"),
            **{key: replace(field, section="") for key, field in self.settings.items() if field.per_battle},
            **{key: replace(field, advanced=True) for key, field in TIMING.items()},
            **{
                key: replace(field, advanced=True, section="")
                for key, field in self.settings.items()
                if not field.per_battle
            },
        }
        super().__init__(fields, data, community.settings | initial)

    @classmethod
    def of(cls, battle: Battle, data: QueryDict | None) -> "TermsForm":
        current = {name: getattr(battle, name) for name in ("title", "open_to_join", *TIMING)}
        return cls(battle.community, data, battle.settings | current)

    def terms(self, default_title: str) -> Terms:
        values = self.values
        return Terms(
            title=values["title"] or default_title[:100],
            settings=stored.plain({key: values[key] for key in self.settings}),
            open_to_join=values["open_to_join"],
            deadline_hours=hours_in(values),
            at_deadline=values["at_deadline"],
        )


class NewBattleForm(TermsForm):
    def __init__(self, host: Member, data: QueryDict | None) -> None:
        super().__init__(host.community, data, {})
        self.fields["character"] = forms.ModelChoiceField(
            host.characters.ready_to_fight().players(),
            label="Fight as",
            required=not host.is_gm,
            empty_label="Nobody: I am running it" if host.is_gm else None,
        )
        self.fields["opponent"] = MemberField(
            host, label="Challenge", required=False, empty_label="Nobody yet"
        )


class ChallengeForm(forms.Form):
    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["opponent"] = MemberField(
            member, label="Challenge another member", empty_label="Choose a member"
        )


class JoinForm(DeclaredForm):
    """Which side to take, and whatever the system asks of this character."""

    def __init__(
        self,
        battle: Battle,
        character: Character,
        seats: Sequence[Seat],
        data: QueryDict | None,
        **options: Any,
    ) -> None:
        self.character, system = character, battle.system
        self.joining = system.joining(
            stored.typed(battle.settings, system.Settings),
            stored.typed(character.current.sheet, system.Sheet),
            npc=character.npc,
        )
        fields: dict[str, Field] = {"side": _side_field(seats, npc=character.npc), **self.joining}
        if character.npc:
            fields["copies"] = Number("How many", 1, MOST_COPIES, default=1)
            fields["hidden"] = Flag("Hide its stats from players")
            fields["called"] = Text("Its name in this battle", optional=True, advanced=True)
        super().__init__(fields, data, **options)

    def pick(self) -> Pick:
        values = self.values
        answers = stored.plain({key: values[key] for key in self.joining})
        if not self.character.npc:
            return Pick(self.character, values["side"], options=answers)
        return Pick(
            self.character, values["side"], values["hidden"], answers, values["copies"], values["called"]
        )


def _side_field(seats: Sequence[Seat], *, npc: bool) -> Choice:
    """By default NPCs stand together against the players, and players even up their own sides."""
    teams: dict[str, list[str]] = {}
    for seat in seats:
        teams.setdefault(seat.side, []).append(seat.name)
    new = sides.unused(teams)
    alike = list(dict.fromkeys(seat.side for seat in seats if seat.npc == npc))
    needs_opponent = len(teams) == 1 and not npc
    smallest = min(reversed(alike), key=lambda side: len(teams[side]), default=new)
    options = {side: f"{sides.title(side)}, with {sides.some_of(names)}" for side, names in teams.items()}
    options[new] = f"{sides.title(new)}, a new one"
    return Choice("Side", options, default=new if needs_opponent else smallest)
