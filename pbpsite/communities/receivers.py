"""What communities do when an account changes. Each runs inside the sender's transaction."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from pbpsite.accounts.models import User
from pbpsite.accounts.signals import account_closing, time_zone_changed
from pbpsite.communities import services


@receiver(time_zone_changed)
def on_new_time_zone(user: User, now: datetime, **_: Any) -> None:
    for member in user.memberships.active().exclude(away_until=None).order_by("community"):
        services.set_away(member, member.away_from, member.away_until, now)


@receiver(account_closing)
def on_closing(user: User, now: datetime, **_: Any) -> None:
    for member in user.memberships.active().order_by("community"):
        services.leave_for_good(member, now)
