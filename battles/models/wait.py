"""What each member is being waited for. The rows follow from the battle, and are rebuilt with it."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models

from battles.models.battle import Battle
from battles.models.clock import MOST_FOR_RULINGS, Clock, Hold
from pbpsite.communities.models import Member, Standing


class WaitQuerySet(models.QuerySet["Wait"]):
    def running(self) -> Self:
        """A wait outlasts a pause, to keep its clock."""
        return self.exclude(hold=Hold.PAUSE)

    def on(self, user_id: int) -> Self:
        mine = self.filter(member__user=user_id, member__standing=Standing.ACTIVE)
        return mine.running().exclude(kind=Wait.For.VACANT)

    def vacant(self) -> Self:
        return self.running().filter(kind=Wait.For.VACANT)

    def to_check(self, now: datetime) -> Self:
        return self.filter(check_at__lte=now)

    def noted_after(self, moment: datetime) -> Self:
        return self.exclude(check_at=None).filter(
            models.Q(read_at__gt=moment) | models.Q(back_up_at__gt=moment)
        )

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
    hold = models.CharField(max_length=10, blank=True)
    # The rest of its clock, in a battle with deadlines.
    time_left = models.DurationField(null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)
    time_for_rulings = models.DurationField(default=MOST_FOR_RULINGS)
    back_up_at = models.DateTimeField(null=True, blank=True)
    # What the clock last gave, for lists and for the job to search by.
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

    def read_clock(self, battle: Battle) -> Clock | None:
        if self.time_left is None or self.read_at is None:
            return None
        return Clock(
            allowed=timedelta(hours=battle.deadline_hours or 0),
            left=self.time_left,
            read_at=self.read_at,
            away=tuple(
                self.member.absences.filter(ends_at__gt=self.read_at).values_list("starts_at", "ends_at")
            ),
            hold=Hold(self.hold),
            for_rulings=self.time_for_rulings,
            back_up_at=self.back_up_at,
        )

    def set_clock(self, clock: Clock, now: datetime) -> None:
        self.time_left, self.read_at, self.hold = clock.left, clock.read_at, clock.hold
        self.time_for_rulings, self.back_up_at = clock.for_rulings, clock.back_up_at
        self.due_at, reminder = clock.due_at, clock.remind_at
        self.check_at = reminder if reminder and reminder > now else self.due_at
