"""One item, spell or move of a community's catalog, and its earlier versions."""

from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse
from msgspec import structs

from characters.models.review import Reviewed, ReviewStatus
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.web import withholdable

PROPOSED = (ReviewStatus.WAITING, ReviewStatus.RETURNED)


def withheld_name(entry_id: str) -> str:
    return f"Withheld entry {entry_id[:6]}"  # names are unique on a sheet and in a battle


def without_words(entry_id: str, definition: Any) -> Any:
    ability = stored.typed(definition, Ability)
    return stored.plain(
        structs.replace(
            ability,
            name=withheld_name(entry_id),
            text=withholdable.NOTICE,
            over_time=[structs.replace(block, name="") for block in ability.over_time],
            cures=[structs.replace(block, effect=block.effect and "Withheld") for block in ability.cures],
        )
    )


class CatalogEntryQuerySet(models.QuerySet["CatalogEntry"]):
    def approved(self) -> Self:
        return self.filter(status=ReviewStatus.APPROVED)

    def proposals(self) -> Self:
        return self.filter(status__in=PROPOSED)

    def outdated(self) -> Self:
        """Approved until a change of rules withdrew them."""
        latest = {"versions__number": models.F("revision"), "versions__cause": Cause.OUTDATED}
        return self.filter(status=ReviewStatus.WITHDRAWN, **latest)

    def withdrawn_for(self, member: Member) -> Self:
        """Only their names."""
        gone = self.filter(status=ReviewStatus.WITHDRAWN).only("community", "name", "withheld")
        return gone if member.is_gm else gone.filter(secret=False)

    def listed_for(self, member: Member | None) -> Self:
        return self.approved() if member and member.is_gm else self.approved().filter(secret=False)


class CatalogEntry(Reviewed):
    """Withdrawn, never deleted: old versions of sheets name it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    community = models.ForeignKey(Community, models.PROTECT, related_name="catalog")
    name = withholdable.CharField(max_length=60, stand_in=lambda entry, _: withheld_name(entry.pk))
    folded_name = withholdable.TextField(
        editable=False, stand_in=lambda entry, _: withheld_name(entry.pk).casefold()
    )
    kind = models.CharField(max_length=40)
    definition = withholdable.JSONField(stand_in=lambda entry, value: without_words(entry.pk, value))
    secret = models.BooleanField(default=False)
    example = models.BooleanField(default=False)
    withheld = models.BooleanField(default=False)  # its words, by the administrator
    revision = models.PositiveIntegerField(default=0)

    objects = CatalogEntryQuerySet.as_manager()

    class Meta:
        ordering = ["folded_name", "id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["community", "folded_name"],
                condition=models.Q(status=ReviewStatus.APPROVED),
                name="one_entry_a_name",
            )
        ]
        indexes = [models.Index(fields=["community", "status", "folded_name", "id"], name="catalog")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("catalog:entry", args=[self.pk])

    @cached_property
    def ability(self) -> Ability:
        return stored.typed(self.definition, Ability)

    def may_be_changed_by(self, member: Member | None) -> bool:
        if member is None:
            return False
        return member.is_gm or (member.pk == self.author_id and self.status in PROPOSED)


class Cause(models.TextChoices):
    ADDED = "added"
    PROPOSED = "proposed"
    IMPORTED = "imported"
    EDITED = "edited"
    APPROVED = "approved"
    RETURNED = "returned"
    WITHDRAWN = "withdrawn"
    OUTDATED = "outdated", "Withdrawn by new rules, published"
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
