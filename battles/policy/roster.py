"""Who may do what in one battle. Pages ask before showing, and services ask again under the lock."""

from dataclasses import dataclass
from functools import cached_property

from battles.models import Battle, Seat
from pbpsite.communities.models import Member
from pbpsite.dice.sources import practice_dice
from pbpsite.rules import engine
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.problems import Refusal


def seats_in(battle: Battle) -> list[Seat]:
    seats = Seat.objects.filter(battle=battle)
    return list(seats.select_related("member__user", "character").defer("entrant"))


@dataclass
class Roster:
    battle: Battle
    seats: list[Seat]

    @classmethod
    def of(cls, battle: Battle, seats: list[Seat] | None = None) -> "Roster":
        seats = seats or seats_in(battle)
        for seat in seats:
            seat.battle, seat.member.community = battle, battle.community
        return cls(battle, seats)

    def seat_of(self, fighter: Fighter) -> Seat | None:
        name = fighter.owner or fighter.name
        return next((seat for seat in self.seats if seat.name == name), None)

    def seats_of(self, member: Member | None) -> list[Seat]:
        return [
            seat
            for seat in self.seats
            if member and seat.member_id == member.pk and (member.is_gm or not seat.npc)
        ]

    def controls(self, member: Member | None, fighter: Fighter) -> bool:
        return self.seat_of(fighter) in self.seats_of(member)

    @cached_property
    def portraits(self) -> dict[str, str]:
        """Each fighter's name, and their picture's id if they have one."""
        return {seat.name: seat.character.portrait for seat in self.seats}

    @property
    def teams(self) -> dict[str, list[str]]:
        return sides.grouped(self.seats)

    @property
    def participants(self) -> list[Member]:
        return list({seat.member_id: seat.member for seat in self.seats if seat.is_played}.values())

    @property
    def players(self) -> list[Member]:
        return [member for member in self.participants if self.has_stake(member.pk)]

    def has_stake(self, member_id: int | None) -> bool:
        """Running NPCs is a GM's job. A character of one's own is a stake in the result."""
        return any(seat.member_id == member_id and not seat.npc for seat in self.seats)

    def is_referee(self, member: Member | None) -> bool:
        """Uses a GM's powers without asking anyone."""
        return member is not None and member.is_gm and not self.has_stake(member.pk)

    @property
    def referee(self) -> Member | None:
        """The battle's own GM, if they are impartial."""
        return self.battle.gm if self.is_referee(self.battle.gm) else None

    @property
    def deciders(self) -> list[Member]:
        return [self.referee] if self.referee else self.participants

    def may_propose(self, member: Member | None) -> bool:
        return self.is_referee(member) or bool(self.seats_of(member))

    def sees_hidden(self, member: Member | None) -> bool:
        return self.is_referee(member) or any(seat.npc for seat in self.seats_of(member))

    def why_not_start(self) -> str:
        """The rules are asked in a rehearsal that nobody sees."""
        entrants = [seat.read_entrant() for seat in self.battle.seats.all()]
        try:
            engine.start(self.battle.system, self.battle.settings, entrants, practice_dice)
        except Refusal as refusal:
            return str(refusal)
        unsure = sorted({seat.member.name for seat in self.seats if not seat.accepts_terms})
        return f"Still to accept the new terms: {', '.join(unsure)}." if unsure else ""
