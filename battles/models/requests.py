"""What is put to a GM, or to the other players, for a decision."""

from typing import Self

from django.db import models

from battles.models.battle import Battle
from battles.models.gm_actions import GmAction, read_gm_action
from battles.models.log_entry import LogEntry
from pbpsite.communities.models import Member
from pbpsite.web import withholdable


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def open(self) -> Self:
        return self.filter(open=True).select_related("author__user").order_by("pk")


class Proposal(models.Model):
    """A GM's power, asked for by someone who may not use it alone."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="proposals")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=64)
    based_on = models.PositiveIntegerField()
    gm_action = models.TextField()
    summary = models.TextField()
    about = models.CharField(max_length=70, blank=True)  # a fighter, whose numbers may be hidden
    details = models.TextField(blank=True)
    reason = models.CharField(max_length=500)
    agreed = models.JSONField(default=list)  # members' ids
    time = models.DateTimeField()
    open = models.BooleanField(default=True)

    objects = ProposalQuerySet.as_manager()

    def __str__(self) -> str:
        return self.summary

    def read_gm_action(self) -> GmAction:
        return read_gm_action(self.gm_action)


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def open(self) -> Self:
        return self.filter(upheld=None).select_related("author__user", "entry").order_by("pk")


class Dispute(models.Model):
    """A move that a participant objects to."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="disputes")
    entry = models.ForeignKey(LogEntry, models.PROTECT, related_name="disputes")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    reason = withholdable.CharField(max_length=500)
    time = models.DateTimeField()
    upheld = models.BooleanField(null=True, blank=True)
    withheld = models.BooleanField(default=False)  # its reason, by the administrator

    objects = DisputeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.author} on {self.entry}"
