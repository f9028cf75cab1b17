"""What the API does about events in the apps below it. Each runs inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from pbpsite.accounts.models import User
from pbpsite.accounts.signals import password_changed
from pbpsite.api import services
from pbpsite.communities.models import Member
from pbpsite.communities.signals import member_departed


@receiver(member_departed)
def on_departure(member: Member, **_: Any) -> None:
    services.revoke_tokens(member)  # or they would work again if the member came back


@receiver(password_changed)
def on_new_password(user: User, **_: Any) -> None:
    for member in user.memberships.all():
        services.revoke_tokens(member)  # whoever knew the old password may have made one
