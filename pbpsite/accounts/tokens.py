"""Links that act for an account without signing in to it."""

from datetime import timedelta
from secrets import compare_digest

from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from pbpsite.accounts.models import User
from pbpsite.web.text import absolute_url

CONFIRM, UNSUBSCRIBE = "accounts:confirm_email", "accounts:unsubscribe"
SALT = "pbpsite.communities.tokens"  # links already sent were made with it
LIFETIMES = {CONFIRM: timedelta(days=7), UNSUBSCRIBE: None}


def email_link(purpose: str, user: User) -> str:
    """Good for one purpose, and only while the account keeps the address that it was sent to."""
    token = signing.TimestampSigner(salt=purpose).sign(f"{user.pk}-{_fingerprint(purpose, user)}")
    return absolute_url(reverse(purpose, args=[token]))


def holder(purpose: str, token: str) -> User | None:
    try:
        claim = signing.TimestampSigner(salt=purpose).unsign(token, max_age=LIFETIMES[purpose])
    except signing.BadSignature:
        return None
    pk, _, fingerprint = claim.partition("-")
    user = User.objects.filter(pk=int(pk), is_active=True).first()
    return user if user and compare_digest(fingerprint, _fingerprint(purpose, user)) else None


def password_reset_link(user: User) -> str:
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return absolute_url(reverse("accounts:reset_password", args=arguments))


def _fingerprint(purpose: str, user: User) -> str:
    address = user.new_email if purpose == CONFIRM and user.new_email else user.email
    return salted_hmac(SALT, address, algorithm="sha256").hexdigest()[:16]
