"""An account."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

NAME_LENGTH = 40


def fold_name(name: str) -> str:
    """The form in which names are compared. SQLite's own case folding knows only ASCII."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold_name(username or ""))

    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(folded_name=fold_name(name))

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(is_administrator=True)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_administrator=True, **fields)


class User(AbstractBaseUser):
    username = models.CharField("name", max_length=NAME_LENGTH, unique=True)
    folded_name = models.TextField(unique=True, editable=False)
    email = models.EmailField("e-mail address", blank=True)
    email_confirmed = models.BooleanField(default=False)
    wants_email = models.BooleanField("send my notices by e-mail", default=False)
    is_active = models.BooleanField(default=True)
    is_administrator = models.BooleanField(default=False)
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
