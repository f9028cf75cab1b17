"""Who plays which fighter, and who has been asked to."""

from django.db import models

from battles.models.battle import Battle
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.commands import Entrant


class Seat(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="seats")
    member = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    name = models.CharField(max_length=70)  # the fighter's, within this battle
    side = models.CharField(max_length=30)
    npc = models.BooleanField(default=False)
    entrant = models.TextField()  # the sheet and catalog entries as they were on joining
    accepts_terms = models.BooleanField(default=True)
    orders = models.JSONField(null=True, blank=True)  # secret, so never part of the state

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def side_title(self) -> str:
        return sides.title(self.side)

    @property
    def is_played(self) -> bool:
        """Not once its member has gone or, for an NPC, is no longer a GM."""
        return self.member.is_gm if self.npc else self.member.is_active

    def read_entrant(self) -> Entrant:
        return stored.loads(self.entrant, Entrant)


class Challenge(models.Model):
    """A member has been asked to fight, and has not answered."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="challenges")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "member"], name="one_challenge_each")]

    def __str__(self) -> str:
        return f"{self.member} to {self.battle}"
