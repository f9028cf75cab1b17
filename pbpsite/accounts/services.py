"""Opening, changing and closing accounts, and appointing the site's administrators."""

from datetime import datetime, timedelta
from secrets import token_hex

from django.core import signing
from django.db import IntegrityError, transaction
from django.urls import reverse

from pbpsite.accounts import signals
from pbpsite.accounts.models import ReservedName, User
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit
from pbpsite.web.withholdable import original

CLOSED_NAME = "Former member"
NAME_TAKEN = "Someone already has that name, or had it on a closed account. If it is yours, sign in instead."
EMAILS = RateLimit("e-mails to that address", times=5, per=timedelta(hours=1))
CONFIRMATIONS = RateLimit("changes of address", times=10, per=timedelta(days=1))


@transaction.atomic
def open_account(user: User, now: datetime) -> User:
    """Save a new user, whose password has been hashed outside the transaction because that is slow."""
    if User.objects.is_taken(user.username):
        raise Refusal(NAME_TAKEN)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refusal(NAME_TAKEN) from None
    _ask_to_confirm(user, now)
    return user


def open_demo_account(name: str, password: str) -> User:
    return User.objects.create_user(name, password)


@transaction.atomic
def set_email(user: User, email: str, *, wants_email: bool, now: datetime) -> None:
    """A confirmed address stands until the new one is confirmed, so a slip of the finger loses nothing."""
    if user.email_confirmed and email not in {user.email, user.new_email or user.email}:
        signals.address_changing.send(User, user=user, address=user.email)
    if user.email_confirmed and email:
        user.new_email = "" if email == user.email else email
    else:
        user.email, user.new_email, user.email_confirmed = email, "", False
    user.wants_email = wants_email
    user.save(update_fields=["email", "new_email", "email_confirmed", "wants_email"])
    _ask_to_confirm(user, now)


@transaction.atomic
def set_password(user: User, password: str) -> User:
    """This also ends whatever someone with the old one could have left: sessions, tokens, a new address."""
    user.set_password(password)
    user.new_email = ""
    user.save(update_fields=["password", "new_email"])
    signals.password_changed.send(User, user=user)
    return user


@transaction.atomic
def set_time_zone(user: User, zone: str, now: datetime) -> None:
    if zone != user.time_zone:
        user.time_zone = zone
        user.save(update_fields=["time_zone"])
        signals.time_zone_changed.send(User, user=user, now=now)


def confirm_email(user: User) -> None:
    unchanged = User.objects.filter(pk=user.pk, email=user.email, new_email=user.new_email)
    unchanged.update(email=user.new_email or user.email, new_email="", email_confirmed=True)


def unsubscribe(user: User) -> None:
    User.objects.filter(pk=user.pk).update(wants_email=False)


@transaction.atomic
def request_password_reset(email: str, now: datetime) -> None:
    """Only a confirmed address gets the link: a mistyped one would hand the account to a stranger."""
    EMAILS.hit(email, now)
    for user in User.objects.filter(email=email, email_confirmed=True, is_active=True):
        signals.reset_wanted.send(User, user=user)


@transaction.atomic
def close_account(user: User, now: datetime) -> None:
    """Forget who this was. The row stays, so that other people's battles and every roll chain stay whole."""
    dismiss(user)
    signals.account_closing.send(User, user=user, now=now)
    ReservedName.objects.get_or_create(pk=original(user, "folded_name"))
    user.username = f"{CLOSED_NAME} {user.pk}"
    user.email = user.new_email = user.time_zone = ""
    user.email_confirmed = user.wants_email = user.withheld = False
    user.is_active = user.is_administrator = user.is_founder = False
    user.set_unusable_password()
    user.save()
    signals.account_closed.send(User, user=user, now=now)


def _ask_to_confirm(user: User, now: datetime) -> None:
    if user.email_to_confirm:
        CONFIRMATIONS.hit(user.pk, now)
        EMAILS.hit(user.email_to_confirm, now)
        signals.confirmation_wanted.send(User, user=user)


SALT = "administrator"
LIFETIME = timedelta(days=1)  # the link stays in the server's log, and each start prints a fresh one


def setup_path() -> str | None:
    if User.objects.administrators().exists():
        return None
    return reverse("accounts:setup", args=[signing.TimestampSigner(salt=SALT).sign(token_hex(8))])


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
