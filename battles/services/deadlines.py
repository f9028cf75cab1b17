"""Reminders, extensions, and what a battle does when a move is overdue."""

import logging
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from battles.models import AtDeadline, Battle, Kind, Seat, Wait
from battles.models.clock import Clock
from battles.models.wait import WaitQuerySet
from battles.policy.roster import Roster
from battles.services import moves
from battles.services.automatic import chain
from battles.services.log import waits as waiting
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import tell_about
from pbpsite.rules import engine
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS

BATCH = 50
OUTAGE = timedelta(minutes=15)  # a check that is this late means that the site was down
MOST_STEPS = 10  # of one fighter's turn
EXPIRED: dict[str, str] = {
    AtDeadline.TELL: "your move is overdue.",
    AtDeadline.DEFAULT: "your move was overdue, so the site played for you.",
    AtDeadline.SKIP: "your move was overdue, so you were skipped.",
    AtDeadline.FORFEIT: "your move was overdue, so you have forfeited.",
}

logger = logging.getLogger(__name__)


def check_all(now: datetime) -> None:
    """A periodic job. Each wait is read again under its battle's lock, so it is acted on only once."""
    _for_each(Wait.objects.noted_after(now + OUTAGE), _put_back, now)
    _for_each(Wait.objects.to_check(now), _check, now)


def extend(battle: Battle, member: Member, wait_id: int, seen_due: str, now: datetime) -> None:
    """Adds the battle's allowance once more. Others can be generous freely; the awaited player, once."""
    with writing(battle, now) as ledger:
        if not ledger.roster.may_propose(member):
            raise PermissionDenied("Only those who are in this battle, and GMs, can extend a deadline.")
        wait = battle.waits.select_related("member__user").filter(pk=wait_id).first()
        clock = wait.read_clock(ledger.battle) if wait else None
        if not (clock and wait and wait.due_at and wait.due_at.isoformat() == seen_due):
            raise Refusal("That deadline has already changed.")
        if not may_extend(ledger.roster, member, wait):
            raise Refusal("Only a GM or an opponent can extend this deadline.")
        REQUESTS.hit(member.pk, now)
        wait.self_extended |= wait.member == member
        wait.set_clock(clock.extended(now), now)
        wait.save()
        ledger.note(EntryContext(member), "More time", f"{wait.member.name} is given more time.")
        if wait.member != member:
            tell_about(battle, [wait.member], f"{member.name} has given you more time for your move.")


def follow_absences(member: Member, now: datetime) -> None:
    """Their away dates have changed, and with them every deadline that is still to come."""
    running = Wait.objects.filter(member=member).exclude(check_at=None)
    for wait in running.select_related("battle__community", "member"):
        with writing(wait.battle, now) as ledger:
            if clock := wait.read_clock(ledger.battle):
                wait.set_clock(clock, now)
                wait.save()


def postpone_all(by: timedelta) -> int:
    """After a restore: nobody could move meanwhile, so that time does not count against them."""
    later = {name: F(name) + by for name in ("time_left", "due_at", "check_at")}
    return Wait.objects.exclude(check_at=None).update(**later)


def may_extend(roster: Roster, member: Member | None, wait: Wait) -> bool:
    if member and wait.member_id == member.pk:
        return roster.is_referee(member) or not wait.self_extended
    awaited_sides = {seat.side for seat in roster.seats if seat.member_id == wait.member_id}
    return roster.is_referee(member) or any(
        seat.side not in awaited_sides for seat in roster.seats_of(member)
    )


def _for_each(waits: WaitQuerySet, handle: Callable[[Ledger, Wait, Clock], None], now: datetime) -> None:
    for found in waits.select_related("battle__community", "member__user").order_by("check_at")[:BATCH]:
        try:
            with writing(found.battle, now) as ledger:
                wait = waits.select_related("member__user").filter(pk=found.pk).first()
                if wait and (clock := wait.read_clock(ledger.battle)):
                    handle(ledger, wait, clock)
        except Exception:
            logger.exception("A deadline could not be played in battle %s.", found.battle_id)
            _give_up(found)


@transaction.atomic
def _give_up(wait: Wait) -> None:
    """Left due, it would head the queue for ever. As overdue it reaches a GM's desk."""
    battle = wait.battle
    Battle.objects.filter(pk=battle.pk).redraw()
    if Wait.objects.filter(pk=wait.pk).exclude(check_at=None).update(check_at=None):
        tell_about(
            battle, battle.gms, f"the site could not play {wait.member.name}'s deadline. Please see to it."
        )


def _put_back(ledger: Ledger, wait: Wait, clock: Clock) -> None:
    wait.since = min(wait.since, ledger.now)
    wait.set_clock(clock.put_back(ledger.now), ledger.now)
    wait.save()


def _check(ledger: Ledger, wait: Wait, clock: Clock) -> None:
    battle, now = ledger.battle, ledger.now
    if wait.check_at and now - wait.check_at > OUTAGE:
        clock = clock.after_outage(now)
    wait.set_clock(clock, now)
    expired = wait.due_at is not None and wait.due_at <= now
    if expired:
        wait.check_at = None
    wait.save()
    if expired:
        _expire(ledger, wait.member)
    elif wait.kind == Wait.For.MOVE and wait.check_at == wait.due_at:
        tell_about(battle, [wait.member], f"your move is due soon. {battle.consequence}")


def _expire(ledger: Ledger, member: Member) -> None:
    battle, late, head = ledger.battle, _awaited_of(ledger, member), ledger.battle.head
    chain.follow(ledger, b"")  # whoever has left orders for this is not late
    if battle.head != head:
        ledger.restart_clock(member.pk)
        return
    still_late = waiting.is_still_late(ledger.roster, ledger.state, member)
    if battle.at_deadline == AtDeadline.TELL:
        tell_about(battle, [gm for gm in battle.gms if gm != member], f"{member.name}'s move is overdue.")
    else:
        _stand_in(ledger, member, still_late=still_late)
        ledger.restart_clock(member.pk)
    if late and not still_late:
        tell_about(battle, [member], EXPIRED[_action(ledger, late[0])])


def _awaited_of(ledger: Ledger, member: Member) -> list[Fighter]:
    awaited = () if ledger.state.needs_gm else map(ledger.state.__getitem__, ledger.state.waiting)
    return [each for each in awaited if (seat := ledger.roster.seat_of(each)) and seat.member_id == member.pk]


def _action(ledger: Ledger, fighter: Fighter) -> str:
    """A late GM should not cost the players their fight, so an NPC never forfeits."""
    action, seat = ledger.battle.at_deadline, ledger.roster.seat_of(fighter)
    return AtDeadline.DEFAULT if action == AtDeadline.FORFEIT and seat and seat.npc else action


def _stand_in(ledger: Ledger, member: Member, *, still_late: bool) -> None:
    """Play for each of their fighters as it is awaited, until it has had one turn or others must act."""
    turns: dict[str, int | None] = {fighter.name: fighter.turns for fighter in ledger.state.fighters}
    seats = [seat for seat in ledger.roster.seats if seat.member_id == member.pk]
    if still_late:
        turns |= {seat.name: seat.late_turn for seat in seats}
    steps: Counter[str] = Counter()
    while late := [
        each
        for each in _awaited_of(ledger, member)
        if each.turns == turns.get(each.name, 0) and steps[each.name] < MOST_STEPS
    ]:
        steps[late[0].name] += 1
        moves.play(
            ledger, Kind.DEADLINE, EntryContext(None, reason="Time ran out."), _command(ledger, late[0])
        )
        chain.follow(ledger, b"")
    still_awaited = [ledger.roster.seat_of(each) for each in _awaited_of(ledger, member)]
    for seat in seats:
        seat.late_turn = turns.get(seat.name) if seat.npc and seat not in still_awaited else None
    Seat.objects.bulk_update(seats, ["late_turn"])


def _command(ledger: Ledger, fighter: Fighter) -> Command:
    system, state, action = ledger.system, ledger.state, _action(ledger, fighter)
    if action == AtDeadline.FORFEIT and system.may_forfeit(state, fighter):
        return Command(fighter.name, engine.FORFEIT)
    default = engine.default_command(system, state, fighter) if action == AtDeadline.DEFAULT else None
    return default or Command(None, "skip", {"fighter": fighter.name})
