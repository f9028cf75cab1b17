"""Reminders, extensions, and what a battle does when a move is overdue."""

import logging
from datetime import UTC, datetime, time, timedelta

from django.core.exceptions import PermissionDenied

from battles.models import AtDeadline, Battle, Kind, Wait
from battles.policy.roster import Roster
from battles.services import moves
from battles.services.log import waits
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import notify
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
    for found in Wait.objects.to_check(now).select_related("battle__community").order_by("check_at")[:BATCH]:
        try:
            with writing(found.battle, now) as ledger:
                still_due = Wait.objects.to_check(now).filter(pk=found.pk)
                if wait := still_due.select_related("member__user").first():
                    _check(ledger, wait)
        except (Refusal, engine.RuleFaultError):
            # Left due, it would head the queue for ever. As overdue it reaches a GM's desk.
            logger.exception("A deadline could not be played in battle %s.", found.battle_id)
            Wait.objects.filter(pk=found.pk).update(check_at=None)


def extend(battle: Battle, member: Member, wait_id: int, seen_due: str, now: datetime) -> None:
    """Adds the battle's allowance once more. Others can be generous freely; the awaited player, once."""
    with writing(battle, now) as ledger:
        if not ledger.roster.may_propose(member):
            raise PermissionDenied("Only those who are in this battle, and GMs, can extend a deadline.")
        wait = battle.waits.select_related("member__user").filter(pk=wait_id).first()
        hours = ledger.battle.deadline_hours
        if not (hours and wait and wait.due_at and wait.due_at.isoformat() == seen_due):
            raise Refusal("That deadline has already changed.")
        if not may_extend(ledger.roster, member, wait):
            raise Refusal("Only a GM or an opponent can extend this deadline.")
        REQUESTS.hit(member.pk, now)
        wait.self_extended |= wait.member == member
        waits.set_deadline(wait, max(wait.due_at, now) + timedelta(hours=hours), now)
        wait.save()
        ledger.note(EntryContext(member), "More time", f"{wait.member.name} is given more time.")


def may_extend(roster: Roster, member: Member | None, wait: Wait) -> bool:
    if member and wait.member_id == member.pk:
        return roster.is_referee(member) or not wait.self_extended
    awaited_sides = {seat.side for seat in roster.seats if seat.member_id == wait.member_id}
    return roster.is_referee(member) or any(
        seat.side not in awaited_sides for seat in roster.seats_of(member)
    )


def _check(ledger: Ledger, wait: Wait) -> None:
    battle, member, now = ledger.battle, wait.member, ledger.now
    allowed = timedelta(hours=battle.deadline_hours or 0)
    if wait.due_at and wait.check_at and now - wait.check_at > OUTAGE:
        # Nobody could move meanwhile, so they get their reminder and all the time that follows one.
        wait.due_at = max(wait.due_at, now + allowed * (1 - waits.REMIND_AFTER))
    if member.is_away(now.date()) and member.is_active:
        # A day at a time, so that away dates which are then cleared hold nothing up.
        wait.check_at = datetime.combine(now.date() + timedelta(days=1), time(), UTC)
        wait.due_at = max(wait.due_at or now, wait.check_at + allowed)
        wait.save()
    elif wait.due_at and now < wait.due_at:
        wait.check_at = wait.due_at
        wait.save()
        if wait.kind == Wait.For.MOVE:
            notify(
                [member.user],
                f"{battle.title}: your move is due soon. {battle.consequence}",
                battle.get_absolute_url(),
            )
    else:
        wait.check_at = None
        wait.save()
        _expire(ledger, member)


def _expire(ledger: Ledger, member: Member) -> None:
    battle, state, url = ledger.battle, ledger.state, ledger.battle.get_absolute_url()
    awaited = (state[name] for name in state.waiting)
    late = [each for each in awaited if (seat := ledger.roster.seat_of(each)) and seat.member_id == member.pk]
    if battle.at_deadline == AtDeadline.TELL:
        gms = [battle.gm] if battle.gm and battle.gm.is_gm else battle.community.members.gms().named()
        text = f"{battle.title}: {member.name}'s move is overdue."
        notify([gm.user for gm in gms if gm != member], text, url)
    else:
        for fighter in late:
            _stand_in(ledger, fighter)
        ledger.restart_clock(member.pk)
        moves.follow_orders(ledger, b"")
    if member.is_active and late:
        notify([member.user], f"{battle.title}: {EXPIRED[_action(ledger, late[0])]}", url)


def _action(ledger: Ledger, fighter: Fighter) -> str:
    """A late GM should not cost the players their fight, so an NPC never forfeits."""
    action, seat = ledger.battle.at_deadline, ledger.roster.seat_of(fighter)
    return AtDeadline.DEFAULT if action == AtDeadline.FORFEIT and seat and seat.npc else action


def _stand_in(ledger: Ledger, late: Fighter) -> None:
    """Play to the end of what they were awaited for: an answer, and the turn that it leads into."""
    entry_context = EntryContext(None, reason="Time ran out.")
    for _ in range(MOST_STEPS):
        fighter = ledger.state[late.name]
        if fighter.name not in ledger.state.waiting or fighter.turns != late.turns or ledger.state.needs_gm:
            return
        moves.play(ledger, Kind.DEADLINE, entry_context, _command(ledger, fighter))


def _command(ledger: Ledger, fighter: Fighter) -> Command:
    system, state, action = ledger.system, ledger.state, _action(ledger, fighter)
    if action == AtDeadline.FORFEIT and system.may_forfeit(state, fighter):
        return Command(fighter.name, engine.FORFEIT)
    default = engine.default_command(system, state, fighter) if action == AtDeadline.DEFAULT else None
    return default or Command(None, "skip", {"fighter": fighter.name})
