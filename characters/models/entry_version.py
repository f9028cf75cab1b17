"""A catalog entry as one change left it."""

from functools import cached_property

from django.db import models

from characters.models.catalog_entry import CatalogEntry, without_words
from pbpsite.communities.models import Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.web import withholdable


class Cause(models.TextChoices):
    ADDED = "added"
    PROPOSED = "proposed"
    IMPORTED = "imported"
    EDITED = "edited"
    APPROVED = "approved"
    RETURNED = "returned"
    WITHDRAWN = "withdrawn"
    RESTORED = "restored"


class EntryVersion(models.Model):
    entry = models.ForeignKey(CatalogEntry, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()  # the entry's revision
    cause = models.CharField(max_length=10, choices=Cause)
    author = models.ForeignKey(Member, models.PROTECT, related_name="entry_versions")
    written_at = models.DateTimeField()
    definition = withholdable.JSONField(stand_in=lambda row, value: without_words(row.entry_id, value))
    secret = models.BooleanField()
    withheld = models.BooleanField(default=False)  # its words, by the administrator

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_entry_version_a_number")]

    def __str__(self) -> str:
        return f"{self.entry}, version {self.number}"

    @property
    def differs_from_entry(self) -> bool:
        return (self.definition, self.secret) != (self.entry.definition, self.entry.secret)

    @cached_property
    def ability(self) -> Ability:
        return stored.typed(self.definition, Ability)
