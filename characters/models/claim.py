"""A link that gives an imported character to whoever plays it."""

from typing import Self

from django.db import models
from django.urls import reverse

from characters.content import NAME_LENGTH
from characters.models.character import Character
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Member


class ClaimQuerySet(models.QuerySet["Claim"]):
    def usable(self) -> Self:
        """Like an invitation, a link lasts only while whoever made it is a GM."""
        in_play = {"character__retired": False, "character__withheld": False}
        return self.filter(revoked=False, created_by__in=Member.objects.gms(), **in_play)


class Claim(models.Model):
    """Until it is used, and so deleted, the GM who imported the character holds it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="claim")
    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)  # as the forum knows them
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.character} ({self.player})" if self.player else str(self.character)

    def get_absolute_url(self) -> str:
        return reverse("characters:claim", args=[self.code])
