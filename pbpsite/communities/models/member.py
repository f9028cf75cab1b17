"""An account's place in a community."""

from typing import Self

from django.db import models
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.models.community import Community


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"
    OWNER = "owner", "Owner"


class Standing(models.TextChoices):
    ACTIVE = "active"
    LEFT = "left"
    REMOVED = "removed"
    BANNED = "banned"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(standing=Standing.ACTIVE)

    def former(self) -> Self:
        return self.exclude(standing=Standing.ACTIVE)

    def gms(self) -> Self:
        return self.active().filter(role__in=[Role.GM, Role.OWNER])

    def owners(self) -> Self:
        return self.active().filter(role=Role.OWNER)

    def named(self) -> Self:
        """With the accounts that hold their names, in alphabetical order."""
        return self.select_related("user").order_by("user__folded_name")


class Member(models.Model):
    """Never deleted: rolls and battles point here long after someone has gone."""

    community = models.ForeignKey(Community, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
    away_from = models.DateField(null=True, blank=True)
    away_until = models.DateField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    departed_at = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["community", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username

    @property
    def is_active(self) -> bool:
        return self.standing == Standing.ACTIVE

    @property
    def is_gm(self) -> bool:
        """Owners have every power of a GM."""
        return self.is_active and self.role in {Role.GM, Role.OWNER}

    @property
    def is_owner(self) -> bool:
        return self.is_active and self.role == Role.OWNER

    @property
    def why_shut_out(self) -> str:
        """What to tell someone who did not leave by choice. Empty for anyone else."""
        if self.standing == Standing.BANNED:
            return f"You are banned from {self.community}. To ask why, write to its owner on your forum."
        if self.standing == Standing.REMOVED:
            return f"You were removed from {self.community}. Coming back takes a new invitation."
        if self.community.closed and not self.is_active:
            return f"{self.community} has closed."
        return ""

    @property
    def has_days_away(self) -> bool:
        """Now or still to come."""
        return self.away_until is not None and self.away_until >= self.user.today(timezone.now())


class Absence(models.Model):
    """A member's away dates as moments. What has passed is kept, since a deadline may have run through it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="absences")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # the first moment back

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"{self.member} is away until {self.ends_at}"
