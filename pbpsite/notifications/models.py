"""Notices in the site, and the queue of those that leave it."""

from typing import Self

from django.db import models
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community
from pbpsite.web import withholdable


class NoticeQuerySet(models.QuerySet["Notice"]):
    def unread(self) -> Self:
        return self.filter(read=False)


def _stand_in(notice: "Notice", _: str) -> str:
    return withholdable.NOTICE if notice.withheld else "Withheld by a GM."


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    text = withholdable.TextField(stand_in=_stand_in, flag="is_withheld")
    url = models.TextField()
    read = models.BooleanField(default=False)
    withheld = models.BooleanField(default=False)  # by the administrator
    withheld_by_gm = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        app_label = "communities"
        indexes = [
            models.Index(fields=["user", "-id"], name="notices_newest_first"),
            models.Index(fields=["user", "url"], condition=models.Q(read=False), name="notices_unread"),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def is_withheld(self) -> bool:
        return self.withheld or self.withheld_by_gm


class Webhook(models.Model):
    """A community's Discord channel. Whoever knows the address can post there, so it has its own table."""

    community = models.OneToOneField(Community, models.CASCADE, primary_key=True, related_name="webhook")
    address = models.TextField()
    gone = models.BooleanField(default=False)
    trouble = models.TextField(blank=True)  # why the last post failed

    class Meta:
        app_label = "communities"

    def __str__(self) -> str:
        return f"Webhook of {self.community}"


class Delivery(models.Model):
    """A message that waits to be sent: by e-mail to `user`, or to `webhook`. Deleted once it has gone."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        CONFIRMATION = "confirmation"
        PASSWORD_RESET = "reset"  # noqa: S105
        ADDRESS_CHANGE = "address"  # its `text` is the old address, to which it goes
        ANNOUNCEMENT = "announcement"

    kind = models.CharField(max_length=12, choices=Kind)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="deliveries")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries")
    text = models.TextField(blank=True)
    url = models.TextField(blank=True)
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        app_label = "communities"
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
