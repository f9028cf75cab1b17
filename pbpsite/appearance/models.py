"""Uploaded pictures. They are rows, so that every server has them and so does a backup."""

from django.db import models
from django.urls import reverse

from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community


class Picture(models.Model):
    """Never changed. Whatever shows one holds its id as withholdable text, so a page needs no join."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="pictures")
    withheld = models.BooleanField(default=False)  # by the administrator
    small = models.BinaryField()  # WebP
    large = models.BinaryField()

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("appearance:large", args=[self.pk])
