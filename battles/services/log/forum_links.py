"""Noting where on the forum a turn was posted."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from battles.models import Battle
from battles.services.log.ledger import writing
from pbpsite.communities.models import Member


def link_post(battle: Battle, member: Member, number: int, url: str, now: datetime) -> None:
    with writing(battle, now) as ledger:
        entries = battle.entries.filter(number=number)
        if not ledger.roster.is_referee(member):
            entries = entries.filter(author=member)
        if not entries.update(forum_url=url):
            raise PermissionDenied("Only the player who made a turn, or a GM, can link its post.")
