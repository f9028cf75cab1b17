"""Giving a character a place in a battle, and taking it away."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from battles.models import Battle, Seat
from battles.policy.roster import Roster
from battles.signals import seat_taken
from characters.models import Character
from characters.services import fighting
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.joining import entrants
from pbpsite.rules.problems import Refusal


@dataclass(frozen=True)
class Pick:
    character: Character
    side: str
    hidden: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    copies: int = 1  # of an NPC
    name: str = ""  # what an NPC is called in this battle

    @property
    def title(self) -> str:
        return self.name if self.name and self.character.npc else self.character.name


def check(roster: Roster, member: Member, pick: Pick) -> None:
    character = pick.character
    if not (character.community_id == roster.battle.community_id and character.is_played_by(member)):
        raise Refusal(f"{member.name} does not play {character.name} in this community.")
    if not character.npc and any(seat.character_id == character.pk for seat in roster.seats):
        raise Refusal(f"{character.name} is already in this battle.")
    if len(roster.seats) + pick.copies > entrants.MOST_FIGHTERS:
        raise Refusal(f"A battle holds at most {entrants.MOST_FIGHTERS} fighters.")


def take(roster: Roster, member: Member, pick: Pick) -> list[Seat]:
    """The sheet and its catalog entries are copied now. Later edits do not reach the battle."""
    check(roster, member, pick)
    return [_seat(roster, member, pick) for _ in range(pick.copies)]


def _seat(roster: Roster, member: Member, pick: Pick) -> Seat:
    battle, character = roster.battle, pick.character
    present: list[Seat | Fighter] = [*roster.seats, *(battle.read_state().fighters if battle.started else ())]
    # A name that was once hidden stays concealed, so it is not given out again.
    taken = [*(each.name for each in present), *battle.hidden]
    name = entrants.name_apart_from(taken, pick.title, numbered=pick.copies > 1)
    entrant = structs.replace(
        fighting.enter(character, battle.pk, battle.system),
        name=name,
        side=pick.side,
        hidden=pick.hidden and character.npc,
        options=pick.options,
    )
    seat = Seat.objects.create(
        battle=battle,
        member=member,
        character=character,
        name=name,
        side=pick.side,
        npc=character.npc,
        entrant=stored.dumps(entrant),
        orders=character.orders,
        tactics=character.tactics,
    )
    seat_taken.send(battle, seat=seat)
    roster.seats.append(seat)
    if character.npc and battle.gm_id is None:
        battle.gm = member
    return seat


def as_they_were(old: Battle, member: Member) -> list[Pick]:
    """For a rematch: those of the member's fighters who can still fight, as they joined that battle."""
    able = old.community.characters.ready_to_fight().played_by(member)
    picks = []
    for seat in old.seats.filter(member=member, character__in=able).select_related("character"):
        was = seat.read_entrant()
        picks.append(
            Pick(seat.character, was.side, was.hidden or seat.name in old.hidden, was.options, name=seat.name)
        )
    return picks


def returning(battle: Battle, member: Member) -> list[Pick]:
    """Whom the member brings by accepting this battle, if it is a rematch."""
    old = Battle.objects.filter(rematch=battle, rematch__challenges__member=member).first()
    return as_they_were(old, member) if old else []


def move(roster: Roster, seat: Seat, side: str) -> None:
    entrant = seat.read_entrant()
    if (allowed := roster.battle.fixed_sides(entrant.sheet)) and side not in allowed:
        raise Refusal(f"{seat.name} can only be on {' or '.join(allowed)}.")
    seat.side, seat.entrant = side, stored.dumps(structs.replace(entrant, side=side))
    seat.save(update_fields=["side", "entrant"])


def give_up(roster: Roster, seat: Seat) -> None:
    fighting.leave(seat.character, roster.battle.pk)
    roster.seats.remove(seat)
    seat.delete()
