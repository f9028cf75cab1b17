"""Telling people what has happened to their accounts and memberships, inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from pbpsite.accounts.models import User
from pbpsite.accounts.signals import account_closed, address_changing, confirmation_wanted, reset_wanted
from pbpsite.communities.models import Member
from pbpsite.communities.signals import member_departed, role_given
from pbpsite.notifications.models import Delivery
from pbpsite.notifications.services import notices


@receiver(confirmation_wanted)
def on_new_address(user: User, **_: Any) -> None:
    notices.queue_mail(user, Delivery.Kind.CONFIRMATION)


@receiver(address_changing)
def on_address_change(user: User, address: str, **_: Any) -> None:
    notices.queue_mail(user, Delivery.Kind.ADDRESS_CHANGE, address)


@receiver(reset_wanted)
def on_forgotten_password(user: User, **_: Any) -> None:
    notices.queue_mail(user, Delivery.Kind.PASSWORD_RESET)


@receiver(account_closed)
def on_closing(user: User, **_: Any) -> None:
    notices.forget(user)


@receiver(role_given)
def on_new_role(member: Member, links: int, **_: Any) -> None:
    text = f"Your role in {member.community} is now: {member.get_role_display()}."
    if links:
        text += " The invitation links that you made no longer work."
    notices.notify([member.user], text, member.community.get_absolute_url())


@receiver(member_departed)
def on_departure(member: Member, **_: Any) -> None:
    if member.why_shut_out:
        notices.notify([member.user], member.why_shut_out, member.community.get_absolute_url())
