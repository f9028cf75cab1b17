"""A GM's private notes. They have a table of their own, so nothing that reads a battle carries them along."""

from django.db import models

from battles.models.battle import Battle

NOTES_LENGTH = 10_000


class GmNotes(models.Model):
    battle = models.OneToOneField(Battle, models.PROTECT, primary_key=True, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "GM notes"

    def __str__(self) -> str:
        return f"Notes on {self.battle}"
