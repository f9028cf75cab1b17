"""A link that lets its holder join a community as a player."""

from datetime import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models.community import Community
from pbpsite.communities.models.member import Member


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self, now: datetime) -> Self:
        return self.filter(revoked=False).exclude(expires_at__lte=now)


class Invitation(models.Model):
    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    community = models.ForeignKey(Community, models.CASCADE, related_name="invitations")
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)
    uses = models.PositiveIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.community}"

    def get_absolute_url(self) -> str:
        return reverse("communities:invitation", args=[self.code])
