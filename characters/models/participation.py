"""A character's part in one battle: what they took along, and how it went."""

from typing import Self

from django.db import models

from characters.models.character import Character
from pbpsite.web import withholdable


class BattleResult(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    FORFEITED = "forfeited"


class ParticipationQuerySet(models.QuerySet["Participation"]):
    def running(self) -> Self:
        return self.filter(finished_at=None)

    def finished(self) -> Self:
        return self.filter(finished_at__isnull=False).order_by("-finished_at")

    def against_npc_of(self, level: int) -> Self:
        return self.finished().filter(npc_level__gte=level)

    def trials_for(self, level: int) -> Self:
        """Fought at the level below, against an NPC of at least that. The rules do not ask for a win."""
        return (
            self.against_npc_of(level - 1)
            .filter(own_level__gte=level - 1)
            .exclude(result=BattleResult.FORFEITED)
        )

    def tally(self) -> dict[str, int]:
        return self.aggregate(
            **{result: models.Count("pk", filter=models.Q(result=result)) for result in BattleResult.values}
        )


class Participation(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="participations")
    battle_id = models.CharField(max_length=32)
    reserved = models.JSONField(default=dict, blank=True)  # a kit: the consumables taken along
    names = models.JSONField(default=dict, blank=True)  # what the battle calls them; entries can be renamed
    consumed = models.JSONField(default=dict, blank=True)  # a kit: what the ending took off the sheet
    title = withholdable.TextField(blank=True, stand_in="Withheld battle")
    withheld = models.BooleanField(default=False)  # its title, by the administrator
    result = models.CharField(max_length=10, choices=BattleResult, blank=True)
    npc_level = models.PositiveSmallIntegerField(null=True, blank=True)  # of the strongest NPC opponent
    own_level = models.PositiveSmallIntegerField(null=True, blank=True)  # that the character fought at
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = ParticipationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "battle_id"], name="one_outing_a_battle")]
        indexes = [models.Index(fields=["character", "finished_at"], name="battle_record")]

    def __str__(self) -> str:
        return self.title
