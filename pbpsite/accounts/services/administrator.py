"""The site's administrators, and the one-time link that creates the first."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils.crypto import get_random_string

from pbpsite.accounts.models import User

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
