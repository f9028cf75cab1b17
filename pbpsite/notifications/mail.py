"""E-mails, written as they are sent: the queue holds no token, and a late opt-out still counts."""

import textwrap

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from pbpsite.accounts import tokens
from pbpsite.accounts.models import User
from pbpsite.notifications.models import Delivery
from pbpsite.web.text import absolute_url

SUBJECT_LENGTH = 120


def compose(delivery: Delivery) -> EmailMessage | None:
    """The message, or None if it is no longer wanted."""
    user = delivery.user
    if user is None:
        return None
    match delivery.kind:
        case Delivery.Kind.CONFIRMATION if user.email_to_confirm:
            link = tokens.email_link(tokens.CONFIRM, user)
            return _message(
                user, "Confirm your e-mail address", "confirmation", user.email_to_confirm, link=link
            )
        case Delivery.Kind.ADDRESS_CHANGE:
            link = absolute_url(reverse("accounts:forgotten_password"))
            return _message(user, "Your address is being changed", "address_change", delivery.text, link=link)
        case Delivery.Kind.PASSWORD_RESET if user.email_confirmed:
            return _message(user, "Choose a new password", "reset", link=tokens.password_reset_link(user))
        case Delivery.Kind.NOTICE if user.gets_email:
            return _notice(user, delivery)
    return None


def _notice(user: User, delivery: Delivery) -> EmailMessage:
    unsubscribe = tokens.email_link(tokens.UNSUBSCRIBE, user)
    link = absolute_url(delivery.url)
    message = _message(user, delivery.text, "notice", text=delivery.text, link=link, unsubscribe=unsubscribe)
    message.extra_headers |= {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return message


def _message(user: User, subject: str, template: str, to: str = "", **context: str) -> EmailMessage:
    details = {"name": user.username, "site_name": settings.SITE_NAME, **context}
    return EmailMessage(
        subject=textwrap.shorten(f"[{settings.SITE_NAME}] {subject}", SUBJECT_LENGTH, placeholder="…"),
        body=render_to_string(f"accounts/mail/{template}.txt", details),
        to=[to or user.email],
        headers={"Auto-Submitted": "auto-generated"},
    )
