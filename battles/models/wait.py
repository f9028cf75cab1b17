"""What each member is being waited for. The rows follow from the battle, and are rebuilt with it."""

from datetime import datetime
from typing import Self

from django.db import models

from battles.models.battle import Battle
from pbpsite.communities.models import Member, Standing


class WaitQuerySet(models.QuerySet["Wait"]):
    def on(self, user_id: int) -> Self:
        return self.filter(member__user=user_id, member__standing=Standing.ACTIVE).exclude(
            kind=Wait.For.VACANT
        )

    def vacant(self) -> Self:
        return self.filter(kind=Wait.For.VACANT)

    def to_check(self, now: datetime) -> Self:
        return self.filter(check_at__lte=now)

    def overdue(self) -> Self:
        return self.filter(due_at__isnull=False, check_at=None)


class Wait(models.Model):
    class For(models.TextChoices):
        MOVE = "move"
        ANSWER = "answer"  # a challenge, terms, a proposal, a dispute or a question for the GM
        VACANT = "vacant"  # a move that this member can no longer make: they have gone, or are no GM now

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="waits", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=For)
    text = models.CharField(max_length=200)
    since = models.DateTimeField()
    due_at = models.DateTimeField(null=True, blank=True)
    check_at = models.DateTimeField(null=True, blank=True)  # the reminder, then the deadline, then never
    self_extended = models.BooleanField(default=False)

    objects = WaitQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "member", "kind"], name="one_wait_of_a_kind")
        ]
        indexes = [
            models.Index(
                fields=["check_at"], condition=models.Q(check_at__isnull=False), name="waits_to_check"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.check_at is None
