"""A forum bot's way in."""

from django.db import models

from pbpsite.communities.models import Member


class ApiToken(models.Model):
    """Acts as one member, in that community only. Only its hash is kept."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()

    class Meta:
        app_label = "battles"

    def __str__(self) -> str:
        return self.name
