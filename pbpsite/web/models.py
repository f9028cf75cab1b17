"""The counts behind rate limits."""

from django.db import models


class Tally(models.Model):
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    resets_at = models.BigIntegerField()  # Unix time

    class Meta:
        app_label = "communities"
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
