"""Challenging a move, and taking the challenge back. Deciding one is a deed."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from battles.models import Battle, Dispute, Kind
from battles.services.ledger import writing
from battles.services.occasion import Occasion
from pbpsite.communities.models import Member
from pbpsite.communities.notices import notify
from pbpsite.communities.throttle import REQUESTS
from pbpsite.rules.problems import Refusal

MOST_OPEN = 10  # of one member in one battle


def dispute(battle: Battle, number: int, occasion: Occasion, now: datetime) -> None:
    member = occasion.member
    with writing(battle, now) as ledger:
        if not ledger.cast.may_propose(member):
            raise PermissionDenied("Only those who are in this battle can challenge a move.")
        entry = battle.entries.in_force().exclude(kind=Kind.START).filter(number=number).first()
        if entry is None:
            raise Refusal("Only a move that still stands can be challenged.")
        mine = battle.disputes.open().filter(author=member)
        if mine.filter(entry=entry).exists():
            return
        if mine.count() >= MOST_OPEN:
            raise Refusal(f"You already have {MOST_OPEN} challenges waiting in this battle.")
        REQUESTS.hit(member.pk, now)
        Dispute.objects.create(battle=battle, entry=entry, author=member, reason=occasion.reason, time=now)
        ledger.note(occasion, "Challenge", f"{member.name} challenges {entry}.")
        ledger.battle.has_matters = True
        if entry.author and entry.author != member and ledger.cast.referee:  # or they are asked to decide
            text = f"{battle.title}: {member.name} challenges your {entry}."
            notify([entry.author.user], text, battle.get_absolute_url())


def withdraw(battle: Battle, dispute_id: int, member: Member, now: datetime) -> None:
    with writing(battle, now) as ledger:
        found = battle.disputes.open().filter(pk=dispute_id).first()
        if found is None:
            raise Refusal("That challenge has already been decided.")
        if found.author != member:
            raise PermissionDenied("Only whoever made a challenge can withdraw it.")
        found.upheld = False
        found.save(update_fields=["upheld"])
        text = f"{member.name} withdraws their challenge of {found.entry}."
        ledger.note(Occasion(member), "Challenge withdrawn", text)
