"""How far a member has read a battle's log."""

from django.db import models

from battles.models.battle import Battle
from pbpsite.communities.models import Member


class Bookmark(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="bookmarks", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    seen = models.PositiveIntegerField()  # the last entry when they opened the room

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "member"], name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"{self.member} at entry {self.seen}"
