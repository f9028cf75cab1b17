"""The counts behind rate limits, the forms that have been sent, and locks."""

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


class SentForm(models.Model):
    """See `forms/once.py`."""

    key = models.CharField(max_length=64, unique=True)
    sender = models.CharField(max_length=64)
    sent_at = models.DateTimeField()
    reply = models.TextField(blank=True)  # encrypted; empty while the form is being carried out

    def __str__(self) -> str:
        return self.key


class Lock(models.Model):
    """Held while its row is there."""

    key = models.CharField(max_length=64, primary_key=True)
    taken_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
