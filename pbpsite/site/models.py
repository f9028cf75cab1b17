"""Text that the administrator has taken out of sight, and what it takes to put it back."""

from django.db import models

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community


class Withholding(models.Model):
    kind = models.TextField()
    text = models.TextField()  # what was withheld, for administrators' eyes
    path = models.TextField(blank=True)
    communities = models.ManyToManyField(Community, related_name="+")  # where it showed
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    time = models.DateTimeField()

    class Meta:
        app_label = "battles"

    def __str__(self) -> str:
        return f"{self.kind} withheld by {self.by}"


class Mark(models.Model):
    """A flag that a withholding raised on one row, so that restoring lowers those and no others."""

    withholding = models.ForeignKey(Withholding, models.CASCADE, related_name="marks")
    model = models.CharField(max_length=40)
    flag = models.CharField(max_length=40)
    row = models.CharField(max_length=40)

    class Meta:
        app_label = "battles"
        indexes = [models.Index(fields=["model", "flag", "row"], name="marks_of_a_flag")]

    def __str__(self) -> str:
        return f"{self.flag} of {self.model} {self.row}"
