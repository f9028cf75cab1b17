"""The keys under which this site's rolls verify."""

from django.db import models
from django.utils import timezone


class PublicKey(models.Model):
    """Never deleted: a retired key still vouches for the rolls that it signed."""

    key = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.key
