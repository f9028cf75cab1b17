"""What the API does about events in the apps below it. Each runs inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from pbpsite.api import tokens
from pbpsite.communities.models import Member
from pbpsite.communities.signals import member_departed


@receiver(member_departed)
def on_departure(member: Member, **_: Any) -> None:
    tokens.revoke_all(member)  # or they would work again if the member came back
