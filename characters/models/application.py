"""A request for the next level."""

from django.db import models
from django.urls import reverse

from characters.levels import level_of
from characters.models.character import Character
from characters.models.participation import Participation
from characters.models.review import Reviewed, ReviewStatus


class Application(Reviewed):
    character = models.ForeignKey(Character, models.CASCADE, related_name="applications")
    level = models.PositiveSmallIntegerField()
    answers = models.JSONField(default=list, blank=True)  # [question, answer]: the questions may change
    story = models.TextField(blank=True)
    trial = models.ForeignKey(Participation, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character"],
                condition=models.Q(status=ReviewStatus.WAITING),
                name="one_application_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"{self.character} for {self.aim}"

    @property
    def aim(self) -> str:
        ladder = self.character.system.sheets.ladder
        return f"{ladder.word if ladder else 'level'} {self.level}"

    def get_absolute_url(self) -> str:
        return reverse("characters:application", args=[self.character_id, self.pk])

    @property
    def is_for_next_level(self) -> bool:
        """A GM may have set the level by hand since."""
        return level_of(self.character.system, self.character.current.sheet) == self.level - 1
