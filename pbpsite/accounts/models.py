"""An account."""

import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from pbpsite.web import withholdable

NAME_LENGTH = 40
# Where a day begins first, and where it ends last. The signs in these names are the reverse of the offsets.
FIRST_ZONE, LAST_ZONE = "Etc/GMT-14", "Etc/GMT+12"


def fold_name(name: str) -> str:
    """The form in which names are compared. SQLite's own case folding knows only ASCII."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _withheld_name(user: "User", _: str) -> str:
    # Sign-up turns a no-break space into a plain one, so nobody can have taken this name.
    return f"Withheld\N{NO-BREAK SPACE}name {user.pk}"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold_name(username or ""))

    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(folded_name=fold_name(name))

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(is_administrator=True)

    def founders(self) -> models.QuerySet["User"]:
        """Those who may create a community, and whose public ones are listed."""
        return self.filter(models.Q(is_administrator=True) | models.Q(is_founder=True))

    def is_taken(self, name: str) -> bool:
        return self.named(name).exists() or ReservedName.objects.filter(pk=fold_name(name)).exists()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_administrator=True, **fields)


class User(AbstractBaseUser):
    username = withholdable.CharField("name", max_length=NAME_LENGTH, unique=True, stand_in=_withheld_name)
    folded_name = withholdable.TextField(unique=True, editable=False, stand_in="")
    email = models.EmailField("e-mail address", blank=True)
    email_confirmed = models.BooleanField(default=False)
    new_email = models.EmailField(blank=True)  # takes over from a confirmed address once it is confirmed too
    wants_email = models.BooleanField("send my notices by e-mail", default=False)
    time_zone = models.CharField(max_length=64, blank=True)
    is_active = models.BooleanField(default=True)
    is_administrator = models.BooleanField(default=False)
    is_founder = models.BooleanField(default=False)  # allowed by an administrator to create communities
    withheld = models.BooleanField(default=False)  # its name, by the administrator
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        app_label = "communities"
        indexes = [models.Index(fields=["email"], name="user_by_email")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold_name(self.username)
        super().save(*args, **kwargs)

    @property
    def gets_email(self) -> bool:
        return self.wants_email and self.email_confirmed

    @property
    def email_to_confirm(self) -> str:
        return self.new_email if self.email_confirmed else self.email

    @property
    def may_found(self) -> bool:
        return self.is_administrator or self.is_founder

    def today(self, now: datetime) -> date:
        return now.astimezone(ZoneInfo(self.time_zone or LAST_ZONE)).date()

    def span_of_days(self, first: date, last: date) -> tuple[datetime, datetime]:
        """When their days begin and end. With no time zone, a day lasts while it is that day anywhere."""
        start = datetime.combine(first, time.min, ZoneInfo(self.time_zone or FIRST_ZONE))
        end = datetime.combine(last + timedelta(days=1), time.min, ZoneInfo(self.time_zone or LAST_ZONE))
        return start.astimezone(UTC), end.astimezone(UTC)


class ReservedName(models.Model):
    """The name of a closed account. Its rolls were signed with it, so nobody else may roll under it."""

    folded_name = models.TextField(primary_key=True)

    class Meta:
        app_label = "communities"

    def __str__(self) -> str:
        return self.folded_name
