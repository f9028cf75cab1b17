"""Whose agreement a request needs."""

from collections import Counter
from collections.abc import Collection

from battles import deeds
from battles.cast import Cast
from pbpsite.communities.models import Member
from pbpsite.rules import sides
from pbpsite.rules.state import Fighter


def still_needed(cast: Cast, agreed: Collection[int], deed: deeds.Deed | None = None) -> list[Member]:
    """Who is still to be asked, after these members have agreed. Nobody means that it is carried.

    The battle's impartial GM decides alone, unless the request is their own. Otherwise every side must
    agree, and whoever plays a fighter that it changes. One person is never enough while there are others.
    """
    if cast.referee and cast.referee.pk not in agreed:
        return [cast.referee]
    fighters = cast.battle.read_state().fighters
    silent = (side for side in _voices(cast, fighters) if not any(each.pk in agreed for each in side))
    needed = [member for side in silent for member in side]
    changed = deeds.changes(deed) if deed else []
    seats = (cast.seat_of(fighter) for fighter in fighters if fighter.name in changed)
    needed += [seat.member for seat in seats if seat and seat.is_played]
    if len(agreed) < 2 and all(member.pk in agreed for member in needed):
        needed = cast.participants
    return [member for member in dict.fromkeys(needed) if member.pk not in agreed]


def is_unopposed(cast: Cast) -> bool:
    """Someone has gone, and those who remain are all on one side."""
    played = [seat for seat in cast.seats if seat.is_played]
    return len(played) < len(cast.seats) and len(sides.grouped(played)) < 2


def _voices(cast: Cast, fighters: list[Fighter]) -> list[list[Member]]:
    """Who speaks for each side still played.

    Someone whose fighter has left, or who has a foot in two sides, does so only if nobody else can.
    """
    played = [seat for seat in cast.seats if seat.is_played]
    gone = {fighter.name for fighter in fighters if fighter.gone}
    camps = Counter(pk for pk, _ in {(seat.member_id, seat.side) for seat in played})
    voices = []
    for side in sides.grouped(played):
        seats = [seat for seat in played if seat.side == side]
        loyal = [seat for seat in seats if camps[seat.member_id] == 1] or seats
        present = [seat for seat in loyal if seat.name not in gone] or loyal
        voices.append([seat.member for seat in present])
    return voices
