"""What sheets, applications and catalog entries share: a member writes one and a GM decides."""

from datetime import datetime

from django.db import models

from pbpsite.communities.models import Member

COMMENT_LENGTH = 2000


class ReviewStatus(models.TextChoices):
    DRAFT = "draft", "Draft"
    WAITING = "waiting", "Waiting for a GM"
    RETURNED = "returned", "Returned"
    APPROVED = "approved", "Approved"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Reviewed(models.Model):
    status = models.CharField(max_length=10, choices=ReviewStatus, default=ReviewStatus.DRAFT)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    written_at = models.DateTimeField()
    reviewer = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True, blank=True)
    comment = models.TextField(blank=True)

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @property
    def is_waiting(self) -> bool:
        return self.status == ReviewStatus.WAITING

    @property
    def is_approved(self) -> bool:
        return self.status == ReviewStatus.APPROVED

    @property
    def is_returned(self) -> bool:
        return self.status == ReviewStatus.RETURNED

    @property
    def is_withdrawn(self) -> bool:
        return self.status == ReviewStatus.WITHDRAWN

    def decide(self, status: ReviewStatus, reviewer: Member | None, now: datetime, comment: str = "") -> None:
        """Without a reviewer, the site decided: approval is switched off, or a battle made the change."""
        self.status, self.reviewer, self.reviewed_at, self.comment = status, reviewer, now, comment
