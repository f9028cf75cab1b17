"""The site's administrators, the one-time link that creates the first, and whom they allow to found."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import get_random_string

from pbpsite.accounts.models import User
from pbpsite.rules.problems import Refusal

SALT = "administrator"
LIFETIME = timedelta(days=1)  # the link stays in the server's log, and each start prints a fresh one


def setup_path() -> str | None:
    if User.objects.administrators().exists():
        return None
    return reverse("accounts:setup", args=[signing.TimestampSigner(salt=SALT).sign(get_random_string(16))])


def may_set_up(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=SALT).unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return not User.objects.administrators().exists()


def appoint(user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_administrator=True)


@transaction.atomic
def dismiss(user: User) -> None:
    """They are all locked, or two could dismiss each other at once."""
    if list(User.objects.administrators().select_for_update(no_key=True).order_by("pk")) == [user]:
        raise Refusal(f"{user} is the site's only administrator. Make someone else one first.")
    User.objects.filter(pk=user.pk).update(is_administrator=False)


def allow_founding(user: User, *, allowed: bool) -> None:
    User.objects.filter(pk=user.pk).update(is_founder=allowed)
