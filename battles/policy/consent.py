"""Whose agreement a request needs."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta

from battles.models import Proposal, gm_actions
from battles.models.clock import Clock
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.commands import Command

SILENCE = timedelta(days=7)  # after which a request can go ahead unanswered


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


def goes_ahead_at(roster: Roster, proposal: Proposal) -> datetime | None:
    """When its author may stop waiting for those who hold the battle up, if ever. Days away do not count."""
    gm_action, state = proposal.read_gm_action(), roster.battle.read_state()
    if roster.referee or not isinstance(gm_action, gm_actions.Power) or state.over:
        return None
    silent = still_needed(roster, proposal.agreed, gm_action)
    theirs = {each.name for each in state.fighters if any(roster.controls(who, each) for who in silent)}
    held_up = state.paused or state.needs_gm or (state.waiting and theirs.issuperset(state.waiting))
    if not (silent and held_up and _wins_nothing(gm_action.command, state, theirs)):
        return None
    moves = roster.battle.waits.filter(member__in=silent).exclude(due_at=None)
    away = (span for who in silent for span in who.absences.values_list("starts_at", "ends_at"))
    waited = Clock(SILENCE, SILENCE, proposal.time, tuple(away)).due_at
    return max(filter(None, [waited, *moves.values_list("due_at", flat=True)]))


def _wins_nothing(command: Command, state: AnyState, theirs: set[str]) -> bool:
    name = command.args.get("fighter")
    others = {each.side for each in state.standing() if name not in (each.name, each.owner)}
    allowed = {
        "resume": True,
        "end": command.args.get("winner") == DRAW,
        "skip": name in theirs,
        "remove": name in theirs and len(others) > 1,
    }
    return command.by is None and allowed.get(command.do, False)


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
