"""Founding a community and changing its settings."""

from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Role
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import Limit

ADDRESS_TAKEN = "Another community has that address. Type a different one."
FOUNDINGS = Limit("new communities", times=20, per=timedelta(days=1))


@transaction.atomic
def found(owner: User, now: datetime, **fields: Any) -> Community:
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
