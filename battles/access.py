"""Loading a battle and checking the right to it, in one call."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from battles.loaded import LoadedBattle
from battles.models import Battle, Bookmark, GmNotes, Seat
from pbpsite.communities.access import as_member, as_reader
from pbpsite.communities.models import Member
from pbpsite.rules.battle.state import Fighter
from pbpsite.web.errors import Withheld


@dataclass
class Viewer(LoadedBattle):
    """One reader's view of one battle."""

    member: Member | None

    @cached_property
    def fighters(self) -> list[Fighter]:
        """Those that this reader plays, the awaited first."""
        if not self.member or not self.roster.seats_of(self.member):
            return []
        mine = [fighter for fighter in self.state.fighters if self.roster.controls(self.member, fighter)]
        return sorted(mine, key=lambda fighter: fighter.name not in self.state.waiting)

    @cached_property
    def seen(self) -> int | None:
        """The last entry when this member last opened the room."""
        marks = Bookmark.objects.filter(battle=self.battle, member=self.member)
        return max(marks.values_list("seen", flat=True), default=None)

    @property
    def is_awaited(self) -> bool:
        return any(fighter.name in self.state.waiting for fighter in self.fighters)

    @cached_property
    def sees_hidden(self) -> bool:
        return self.member is not None and self.member.is_gm and self.roster.sees_hidden(self.member)

    @cached_property
    def notes(self) -> str:
        """The GM's, for those who may see what is hidden."""
        found = GmNotes.objects.filter(battle=self.battle).first() if self.sees_hidden else None
        return found.text if found else ""

    @property
    def hidden(self) -> list[str]:
        """The fighters whose numbers are kept from this reader."""
        return self.battle.hidden if self.battle.hidden and not self.sees_hidden else []

    @cached_property
    def cache_key(self) -> str:
        """Shared by the readers who see the same. Any change gives a new one, so nothing is ever stale."""
        return f"{self.battle.pk}:{self.battle.version}:{bool(self.hidden)}"

    @cached_property
    def own_cache_key(self) -> str:
        """For what is drawn for this reader alone."""
        return f"{self.cache_key}:{self.member and (self.member.pk, self.member.role)}"

    @property
    def is_shut_out(self) -> bool:
        return self.battle.withheld and not (self.member and self.member.is_gm)

    @property
    def is_referee(self) -> bool:
        return self.member is not None and self.roster.is_referee(self.member)

    @cached_property
    def may_propose(self) -> bool:
        return self.member is not None and self.roster.may_propose(self.member)


@dataclass
class MemberViewer(Viewer):
    member: Member

    def own_seat(self, name: str | None, wish: str) -> Seat:
        """Without a name, their first."""
        for seat in self.roster.seats_of(self.member):
            if name in (None, seat.name):
                return seat
        raise PermissionDenied(f"Only whoever plays a fighter can {wish}.")


def battle_to_watch(request: HttpRequest, battle_id: str, *, started: bool = False) -> Viewer:
    battle = _load(battle_id, started=started)
    viewer = Viewer(battle, as_reader(request, battle.community).member)
    _admit(viewer)
    return viewer


def battle_to_join(request: HttpRequest, battle_id: str, *, started: bool = False) -> MemberViewer:
    battle = _load(battle_id, started=started)
    viewer = MemberViewer(battle, as_member(request, battle.community))
    _admit(viewer)
    return viewer


def battle_to_play(request: HttpRequest, battle_id: str) -> MemberViewer:
    """For those who are in a battle that has begun, and for GMs."""
    viewer = battle_to_join(request, battle_id, started=True)
    if not viewer.may_propose:
        raise PermissionDenied("Only those who are in this battle, and GMs, can do that.")
    return viewer


class PublicRoom(NamedTuple):
    """All that a visitor's view of a battle depends on."""

    version: int
    community_slug: str
    community_name: str


def public_room(battle_id: str) -> PublicRoom | None:
    """Every poll and every visitor asks this, and the ORM would take most of their request's time."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT b.version, c.slug, c.name"
            " FROM battles_battle b JOIN communities_community c ON c.id = b.community_id"
            " WHERE b.id = %s AND c.public AND NOT c.withheld AND NOT b.withheld",
            [battle_id],
        )
        row = cursor.fetchone()
    return PublicRoom(*row) if row else None


def _admit(viewer: Viewer) -> None:
    if viewer.is_shut_out:
        raise Withheld("battle")


def _load(battle_id: str, *, started: bool) -> Battle:
    battle = get_object_or_404(Battle.objects.select_related("community"), pk=battle_id)
    if started and not battle.started:
        raise Http404
    return battle
