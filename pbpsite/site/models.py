"""Text that the administrator has taken out of sight, and what it takes to put it back."""

from django.db import models

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community


class Withholding(models.Model):
    kind = models.CharField(max_length=20)
    text = models.TextField()  # what was withheld, for administrators' eyes
    path = models.CharField(max_length=100, blank=True)
    communities = models.ManyToManyField(Community, related_name="+")  # where it showed
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    time = models.DateTimeField()

    class Meta:
        app_label = "battles"

    def __str__(self) -> str:
        return f"{self.kind} withheld by {self.by}"


class Cover(models.Model):
    """One stored value that has been replaced, so that no page, export or post needs to know of it."""

    withholding = models.ForeignKey(Withholding, models.CASCADE, related_name="covers")
    model = models.CharField(max_length=40)
    field = models.CharField(max_length=40)
    row = models.CharField(max_length=40)
    original = models.JSONField()
    replacement = models.JSONField()

    class Meta:
        app_label = "battles"
        indexes = [models.Index(fields=["model", "field", "row"], name="covers_of_a_value")]

    def __str__(self) -> str:
        return f"{self.field} of {self.model} {self.row}"
