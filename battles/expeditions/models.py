"""An expedition and its battles. What is carried is read from their endings, so it is never out of step."""

from functools import cache, cached_property
from typing import NamedTuple, Self

from django.db import models

from battles.models import Battle, Seat, Status
from battles.models.battle import BattleQuerySet
from characters.models import Character
from pbpsite.communities.models import Community, Member
from pbpsite.rules.commands import Carried
from pbpsite.rules.joining import carrying


class PartyMember(NamedTuple):
    character: Character
    carried: Carried
    words: str


class ExpeditionQuerySet(models.QuerySet["Expedition"]):
    def under_way(self) -> Self:
        return self.filter(rested_at=None)

    def of_battle(self, battle: Battle) -> "Expedition | None":
        return self.under_way().filter(legs__battle=battle).first()

    def of_characters(self, *characters: Character) -> Self:
        seats = Seat.objects.filter(character__in=characters, npc=False, battle__status=Status.OVER)
        return self.under_way().filter(legs__battle__in=seats.values("battle")).distinct()


class Expedition(models.Model):
    community = models.ForeignKey(Community, models.PROTECT, related_name="expeditions")
    wanting_rest = models.JSONField(default=list)  # members' ids, since the last battle ended
    rested_at = models.DateTimeField(null=True, blank=True)  # which ends it

    objects = ExpeditionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Expedition {self.pk}"

    @property
    def battles(self) -> BattleQuerySet:
        return Battle.objects.filter(leg__expedition=self).exclude(status=Status.CANCELLED).order_by("leg")

    @cached_property
    def latest(self) -> Battle:
        return self.battles.select_related("gm__user").latest("leg")

    @cached_property
    def party(self) -> dict[str, PartyMember]:
        """By character: everyone who has fought in it, as their own last battle left them."""
        seats = Seat.objects.filter(battle__in=self.battles.filter(status=Status.OVER), npc=False)
        in_order = seats.select_related("character__member__user").defer("entrant")
        last = {seat.character_id: seat for seat in in_order.order_by("battle__leg", "pk")}
        battles = Battle.objects.in_bulk({seat.battle_id for seat in last.values()})
        state_of = cache(Battle.read_state)

        def traveller(seat: Seat) -> PartyMember:
            battle = battles[seat.battle_id]
            carried = carrying.of(battle.system, state_of(battle)[seat.name])
            words = "Withheld" if battle.withheld else carrying.in_words(battle.system, carried)
            return PartyMember(seat.character, carried, words)

        return {pk: traveller(seat) for pk, seat in last.items()}

    @property
    def members(self) -> list[Member]:
        players = (each.character.member for each in self.party.values())
        return [member for member in dict.fromkeys(players) if member.is_active]

    def is_referee(self, member: Member | None) -> bool:
        return member is not None and member.is_gm and member not in self.members

    @property
    def yet_to_agree(self) -> list[Member]:
        """To a rest: its GM if it has an impartial one, and otherwise the whole party."""
        if (gm := self.latest.gm) and self.is_referee(gm):
            return [gm]
        return [member for member in self.members if member.pk not in self.wanting_rest]


class Leg(models.Model):
    expedition = models.ForeignKey(Expedition, models.CASCADE, related_name="legs")
    battle = models.OneToOneField(Battle, models.PROTECT, related_name="leg")

    def __str__(self) -> str:
        return str(self.battle)
