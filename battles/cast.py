"""Who may do what in one battle. Pages ask before showing, and services ask again under the lock."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from battles import deeds
from battles.models import Battle, Seat
from pbpsite.communities.models import Member
from pbpsite.communities.prepared import Prepared, Slot
from pbpsite.rules import sides
from pbpsite.rules.state import Fighter

SEATS = Prepared(
    lambda: Seat.objects.filter(battle=Slot("battle")).select_related("member__user").defer("entrant")
)


@dataclass
class Cast:
    battle: Battle
    seats: list[Seat]

    @classmethod
    def of(cls, battle: Battle) -> "Cast":
        seats = SEATS.all(battle=battle.pk)
        for seat in seats:
            seat.member.community = battle.community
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

    @property
    def teams(self) -> dict[str, list[str]]:
        return sides.grouped(self.seats)

    @property
    def participants(self) -> list[Member]:
        return list({seat.member_id: seat.member for seat in self.seats if seat.is_played}.values())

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

    def may_propose(self, member: Member | None) -> bool:
        return self.is_referee(member) or bool(self.seats_of(member))

    def sees_hidden(self, member: Member | None) -> bool:
        return self.is_referee(member) or any(seat.npc for seat in self.seats_of(member))

    def must_agree(self, agreed: Collection[int], deed: deeds.Deed | None = None) -> Sequence[Member]:
        """Who is still to be asked, after these members have agreed. Nobody means that it is carried.

        The battle's impartial GM decides alone, unless the request is their own. Otherwise every side must
        agree, and whoever plays a fighter that it changes. One person is never enough while there are others.
        """
        if self.referee and self.referee.pk not in agreed:
            return [self.referee]
        silent = (voices for voices in self._voices() if not any(each.pk in agreed for each in voices))
        others = {member.pk: member for voices in silent for member in voices}
        changed = deeds.changes(deed) if deed else []
        for seat in self.seats:
            if seat.name in changed and seat.is_played and seat.member_id not in agreed:
                others[seat.member_id] = seat.member
        if not others and len(agreed) < 2:
            others = {member.pk: member for member in self.participants if member.pk not in agreed}
        return list(others.values())

    @property
    def is_unopposed(self) -> bool:
        """Someone has gone, and those who remain are all on one side."""
        return len(self._voices()) < 2 and not all(seat.is_played for seat in self.seats)

    def _voices(self) -> list[list[Member]]:
        """Who speaks for each side still played.

        Someone whose fighter has left, or who has a foot in two sides, does so only if nobody else can.
        """
        played = [seat for seat in self.seats if seat.is_played]
        fighters = self.battle.read_state().fighters if self.battle.started else []
        gone = {fighter.name for fighter in fighters if fighter.gone}
        camps = Counter(pk for pk, _ in {(seat.member_id, seat.side) for seat in played})
        voices = []
        for side in sides.grouped(played):
            seats = [seat for seat in played if seat.side == side]
            loyal = [seat for seat in seats if camps[seat.member_id] == 1] or seats
            present = [seat for seat in loyal if seat.name not in gone] or loyal
            voices.append(list(dict.fromkeys(seat.member for seat in present)))
        return voices
