"""Forms for setting a battle up."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from battles.forms.instructions import NPC_PLAY, first_orders, first_orders_field
from battles.forms.powers import TIMING, hours_in
from battles.models import Battle
from battles.models.battle import TITLE_LENGTH
from battles.services.lobby import Terms
from pbpsite.communities.models import Community, Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Fields, Flag, Text
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.forms.fields import LongSelect


class MemberField(forms.ModelChoiceField[Member]):
    widget = LongSelect

    def __init__(self, but: Member, **options: Any) -> None:
        super().__init__(but.community.members.active().named().exclude(pk=but.pk), **options)


class TermsForm(DeclaredEditForm):
    """The battle's own terms, then the rule settings: first those meant for each battle."""

    asks_who_joins = True

    def __init__(
        self, community: Community, data: QueryDict | None, initial: dict[str, Any], more: Fields
    ) -> None:
        self.settings = fields_of(community.system.Settings)
        fields: dict[str, Field] = {
            "title": Text(
                "Title", TITLE_LENGTH, optional=True, help="Optional. The forum thread's name works well."
            ),
            "closed": Flag("Only those who are challenged may join", advanced=True),
            **more,
            **{key: replace(field, section="") for key, field in self.settings.items() if field.per_battle},
            **{key: replace(field, advanced=True) for key, field in TIMING.items()},
            **{
                key: replace(field, advanced=True, section="")
                for key, field in self.settings.items()
                if not field.per_battle
            },
        }
        if not self.asks_who_joins:
            del fields["closed"]
        super().__init__(fields, data, community.settings | initial)

    @classmethod
    def of(cls, battle: Battle, member: Member, data: QueryDict | None) -> "TermsForm":
        current = {name: getattr(battle, name) for name in ("title", "npc_play", *TIMING)}
        initial = battle.settings | current | {"closed": not battle.open_to_join}
        return cls(battle.community, data, initial, _for_a_gm(member))

    def terms(self, default_title: str) -> Terms:
        values = self.values
        return Terms(
            title=values["title"] or default_title[:TITLE_LENGTH],
            settings=stored.plain({key: values[key] for key in self.settings}),
            open_to_join=not values.get("closed"),
            deadline_hours=hours_in(values),
            at_deadline=values["at_deadline"],
            npc_play=values.get("npc_play") or self.initial.get("npc_play", NPC_PLAY.default),
        )


class NewBattleForm(TermsForm):
    def __init__(self, host: Member, data: QueryDict | None) -> None:
        self.system = system = host.community.system
        self.usual = stored.typed(host.community.settings, system.Settings)
        fighters = host.characters.own_fighters()
        asked = (
            first_orders_field(system, self.usual) if fighters.filter(orders__isnull=True).exists() else {}
        )
        super().__init__(host.community, data, {}, {**_for_a_gm(host), **asked})
        self.fields["character"] = forms.ModelChoiceField(
            fighters,
            label="Fight as",
            required=not host.is_gm,
            empty_label="Nobody: I am running it" if host.is_gm else None,
        )
        self.fields["opponent"] = MemberField(
            host, label="Challenge", required=False, empty_label="Nobody: anyone may join"
        )

    def terms(self, default_title: str) -> Terms:
        """A challenge is between two people, unless its host opens it up afterwards."""
        terms = super().terms(default_title)
        return replace(terms, open_to_join=False) if self.cleaned_data["opponent"] else terms

    def first_orders(self) -> dict[str, Any] | None:
        return first_orders(self.system, self.usual, self.values)


def _for_a_gm(member: Member) -> Fields:
    return {"npc_play": NPC_PLAY} if member.is_gm else {}


class ChallengeForm(forms.Form):
    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["opponent"] = MemberField(
            member, label="Challenge another member", empty_label="Choose a member"
        )
