"""What was given for a battle or a thread, and the tables that it was drawn from."""

from itertools import accumulate
from typing import Any, Self

from django.db import models

from battles.models import Battle
from battles.rolls.models import Roll
from characters.models import Character
from characters.purses.models import Transfer
from pbpsite.communities.models import Community

NAME_LENGTH = 40


class LootTable(models.Model):
    community = models.ForeignKey(Community, models.PROTECT, related_name="loot_tables")
    name = models.CharField(max_length=NAME_LENGTH)
    rows = models.JSONField(default=list)  # each with `chances`, `amount` and `what`, which may be nothing

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def sides(self) -> int:
        return sum(row["chances"] for row in self.rows)

    @property
    def ranges(self) -> list[tuple[int, int, dict[str, Any]]]:
        """The lowest and highest face that give each row."""
        highs = accumulate(row["chances"] for row in self.rows)
        return [(high - row["chances"] + 1, high, row) for high, row in zip(highs, self.rows, strict=True)]


class Drops(models.Model):
    """What an NPC adds to the rewards form once it is beaten."""

    npc = models.OneToOneField(Character, models.CASCADE, related_name="+")
    rows = models.JSONField(default=list, blank=True)  # each with `what` and `amount`
    table = models.ForeignKey(LootTable, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name_plural = "drops"

    def __str__(self) -> str:
        return f"{self.npc}'s drops"


class RewardQuerySet(models.QuerySet["Reward"]):
    def standing(self) -> Self:
        return self.filter(transfer__reversal=None).select_related("transfer")


class Reward(models.Model):
    transfer = models.OneToOneField(Transfer, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="rewards")

    objects = RewardQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.transfer)


class Loot(models.Model):
    """One roll on a table, with the row as it stood. A battle's rewards, given again, use the same roll."""

    reward = models.ForeignKey(Reward, models.PROTECT, related_name="loot")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    table = models.ForeignKey(LootTable, models.SET_NULL, null=True, blank=True, related_name="+")
    roll = models.ForeignKey(Roll, models.PROTECT, related_name="+")
    working = models.TextField()  # such as "7 on Wolf den (6 to 9)"
    what = models.CharField(max_length=200, blank=True)
    amount = models.PositiveIntegerField()
    given = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.working
