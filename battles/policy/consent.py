"""Whose agreement a request needs."""

from collections import Counter
from collections.abc import Collection

from battles.models import gm_actions
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import Fighter


def still_needed(
    roster: Roster, agreed: Collection[int], gm_action: gm_actions.GmAction | None = None
) -> list[Member]:
    """Who is still to be asked, after these members have agreed. Nobody means that it is carried.

    The battle's impartial GM decides alone, unless the request is their own. Otherwise every side must
    agree, and whoever plays a fighter that it changes. One person is never enough while there are others.
    """
    if roster.referee and roster.referee.pk not in agreed:
        return [roster.referee]
    fighters = roster.battle.read_state().fighters
    silent = (side for side in _voices(roster, fighters) if not any(each.pk in agreed for each in side))
    needed = [member for side in silent for member in side]
    changed = gm_actions.changes(gm_action) if gm_action else []
    seats = (roster.seat_of(fighter) for fighter in fighters if fighter.name in changed)
    needed += [seat.member for seat in seats if seat and seat.is_played]
    if len(agreed) < 2 and all(member.pk in agreed for member in needed):
        needed = roster.participants
    return [member for member in dict.fromkeys(needed) if member.pk not in agreed]


def is_unopposed(roster: Roster) -> bool:
    """Someone has gone, and those who remain are all on one side."""
    played = [seat for seat in roster.seats if seat.is_played]
    return len(played) < len(roster.seats) and len(sides.grouped(played)) < 2


def _voices(roster: Roster, fighters: list[Fighter]) -> list[list[Member]]:
    """Who speaks for each side still played.

    Someone whose fighter has left, or who has a foot in two sides, does so only if nobody else can.
    """
    played = [seat for seat in roster.seats if seat.is_played]
    gone = {fighter.name for fighter in fighters if fighter.gone}
    camps = Counter(pk for pk, _ in {(seat.member_id, seat.side) for seat in played})
    voices = []
    for side in sides.grouped(played):
        seats = [seat for seat in played if seat.side == side]
        loyal = [seat for seat in seats if camps[seat.member_id] == 1] or seats
        present = [seat for seat in loyal if seat.name not in gone] or loyal
        voices.append([seat.member for seat in present])
    return voices
