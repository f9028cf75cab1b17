"""The link that opens one card of a private community."""

from django.db import models

from battles.models import Battle
from characters.models import Character
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Member


class CardLink(models.Model):
    """It works until it is revoked, its maker leaves the community, or its character changes hands."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    character = models.OneToOneField(Character, models.CASCADE, null=True, blank=True, related_name="+")
    battle = models.OneToOneField(Battle, models.CASCADE, null=True, blank=True, related_name="+")
    maker = models.ForeignKey(Member, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Card of {self.character or self.battle}"
