"""Founding a community, changing its settings, and closing it."""

from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Role, Standing
from pbpsite.communities.services import members
from pbpsite.communities.signals import community_closing
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit

ADDRESS_TAKEN = "Another community has that address. Type a different one."
NOT_ALLOWED = "To create a community here, ask the site's administrator to allow your account."
FOUNDINGS = RateLimit("new communities", times=20, per=timedelta(days=1))


@transaction.atomic
def found(owner: User, now: datetime, **fields: Any) -> Community:
    if not owner.may_found:
        raise Refusal(NOT_ALLOWED)
    FOUNDINGS.hit(owner.pk, now)
    try:
        community = Community.objects.create(created_at=now, **fields)
    except IntegrityError:
        raise Refusal(ADDRESS_TAKEN) from None
    community.members.create(user=owner, role=Role.OWNER, joined_at=now)
    return community


def change(community: Community, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(community, name, value)
    community.save(update_fields=fields)


@transaction.atomic
def close(community: Community, now: datetime) -> None:
    """Nothing is deleted. Its owners stay, so that they can read it and open it again."""
    community.lock()
    community_closing.send(Community, community=community)
    change(community, closed=True)
    community.invitations.update(revoked=True)
    for member in community.members.active().exclude(role=Role.OWNER):
        members.depart(member, Standing.LEFT, now)


def reopen(community: Community) -> None:
    change(community, closed=False)
