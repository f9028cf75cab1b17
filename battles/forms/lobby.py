"""Forms for setting a battle up and for joining it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from battles.forms.powers import TIMING, hours_in
from battles.models import Battle
from battles.services.lobby import Terms
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.communities.declared import DeclaredForm
from pbpsite.communities.models import Community, Member
from pbpsite.rules import entrants, stored, systems
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Field, Flag, Text


class MemberField(forms.ModelChoiceField[Member]):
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
        sides: dict[str, list[str]],
        data: QueryDict | None,
        **options: Any,
    ) -> None:
        self.character, system = character, battle.system
        self.joining = system.joining(
            stored.typed(battle.settings, system.Settings),
            stored.typed(character.current.sheet, system.Sheet),
            npc=character.npc,
        )
        fields: dict[str, Field] = {"side": _side_field(sides), **self.joining}
        if character.npc:
            fields["hidden"] = Flag("Hide its stats from players")
        super().__init__(fields, data, **options)

    def pick(self) -> Pick:
        values = self.values
        answers = stored.plain({key: values[key] for key in self.joining})
        return Pick(self.character, values["side"], values.get("hidden", False), answers)


def _side_field(sides: dict[str, list[str]]) -> Choice:
    new = next(side for side in entrants.SIDE_NAMES if side not in sides)
    options = {side: f"Side {side}, with {', '.join(names)}" for side, names in sides.items()}
    smallest = min(reversed(sides), key=lambda side: len(sides[side])) if len(sides) > 1 else new
    return Choice("Side", options | {new: f"Side {new}, a new one"}, default=smallest)
