"""Disputing a move, and taking the dispute back. Deciding one is a GM action."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from battles.models import Battle, Dispute, Kind
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import writing
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import tell_about
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS

MOST_OPEN = 10  # of one member in one battle


def dispute(battle: Battle, number: int, entry_context: EntryContext, now: datetime) -> None:
    member = entry_context.member
    with writing(battle, now) as ledger:
        if not ledger.roster.may_propose(member):
            raise PermissionDenied("Only those who are in this battle can dispute a move.")
        entry = battle.entries.in_force().exclude(kind=Kind.START).filter(number=number).first()
        if entry is None:
            raise Refusal("Only a move that still stands can be disputed.")
        mine = battle.disputes.open().filter(author=member)
        if mine.filter(entry=entry).exists():
            return
        if mine.count() >= MOST_OPEN:
            raise Refusal(f"You already have {MOST_OPEN} disputes waiting in this battle.")
        REQUESTS.hit(member.pk, now)
        Dispute.objects.create(
            battle=battle, entry=entry, author=member, reason=entry_context.reason, time=now
        )
        ledger.note(entry_context, "Dispute", f"{member.name} disputes {entry}.")
        ledger.battle.has_open_requests = True
        if entry.author and entry.author != member and ledger.roster.referee:  # or they are asked to decide
            tell_about(battle, [entry.author], f"{member.name} disputes your {entry}.")


def withdraw(battle: Battle, dispute_id: int, member: Member, now: datetime) -> None:
    with writing(battle, now) as ledger:
        found = battle.disputes.open().filter(pk=dispute_id).first()
        if found is None:
            raise Refusal("That dispute has already been decided.")
        if found.author != member:
            raise PermissionDenied("Only whoever made a dispute can withdraw it.")
        found.upheld = False
        found.save(update_fields=["upheld"])
        text = f"{member.name} withdraws their dispute of {found.entry}."
        ledger.note(EntryContext(member), "Dispute withdrawn", text)
