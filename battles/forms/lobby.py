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
from pbpsite.rules import entrants, stored, systems
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Field, Flag, Number, Text

MOST_COPIES = 20
NAMES_SHOWN = 3


class MemberField(forms.ModelChoiceField[Member]):
    widget = LongSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(Member.objects.none(), **options)

    def offer(self, community: Community, but: Member) -> None:
        self.queryset = community.members.active().named().exclude(pk=but.pk)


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
    character = forms.ModelChoiceField(Character.objects.none(), label="Fight as")
    opponent = MemberField(label="Challenge", required=False, empty_label="Nobody yet")

    def __init__(self, host: Member, data: QueryDict | None) -> None:
        super().__init__(host.community, data, {})
        character: Any = self.fields["character"]
        character.queryset = host.characters.ready_to_fight().players()
        character.required = not host.is_gm
        character.empty_label = "Nobody: I am running it" if host.is_gm else None
        opponent: Any = self.fields["opponent"]
        opponent.offer(host.community, but=host)


class ChallengeForm(forms.Form):
    opponent = MemberField(label="Challenge another member", empty_label="Choose a member")

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data)
        opponent: Any = self.fields["opponent"]
        opponent.offer(member.community, but=member)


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
        super().__init__(fields, data, **options)

    def pick(self) -> Pick:
        values = self.values
        answers = stored.plain({key: values[key] for key in self.joining})
        return Pick(
            self.character, values["side"], values.get("hidden", False), answers, values.get("copies", 1)
        )


def _side_field(seats: Sequence[Seat], *, npc: bool) -> Choice:
    """By default NPCs stand together against the players, and players even up their own sides."""
    sides: dict[str, list[str]] = {}
    for seat in seats:
        sides.setdefault(seat.side, []).append(seat.name)
    new = next(side for side in entrants.SIDE_NAMES if side not in sides)
    alike = list(dict.fromkeys(seat.side for seat in seats if seat.npc == npc))
    needs_opponent = len(sides) == 1 and not npc
    smallest = min(reversed(alike), key=lambda side: len(sides[side]), default=new)
    options = {side: f"Side {side}, with {_some_of(names)}" for side, names in sides.items()}
    return Choice(
        "Side", options | {new: f"Side {new}, a new one"}, default=new if needs_opponent else smallest
    )


def _some_of(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
