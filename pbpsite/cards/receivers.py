"""A card's link ends with its maker's membership."""

from typing import Any

from django.dispatch import receiver

from pbpsite.cards import services
from pbpsite.communities.models import Member
from pbpsite.communities.signals import member_departed


@receiver(member_departed)
def on_departure(member: Member, **_: Any) -> None:
    services.revoke_links_of(member)
