"""One line of a battle's history. What was hashed is kept as text, byte for byte."""

import secrets
from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse

from battles.models.battle import Battle
from battles.rolls.models import Roll
from pbpsite.communities.models import Member
from pbpsite.rules.battle.changes import Step
from pbpsite.rules.battle.log import LogLine
from pbpsite.web import withholdable

SNAPSHOT_EVERY = 50


class Kind(models.TextChoices):
    START = "start", "Start"
    MOVE = "move", "Move"
    ORDER = "order", "Standing order"
    ADVANCE = "advance", "Left in advance"
    AUTO = "auto", "Automatic"
    PROXY = "proxy", "Played for them"
    DEADLINE = "deadline", "Deadline"
    POWER = "power", "Ruling"
    UNDO = "undo", "Undo"
    NOTE = "note", "On the record"  # changes no state


UNATTENDED = (Kind.ORDER, Kind.ADVANCE, Kind.AUTO)  # played by the site, as someone said beforehand


def new_salt() -> str:
    """Without one, text that is withheld from an export could be guessed from its hash."""
    return secrets.token_hex(12)


class EntryText(msgspec.Struct, omit_defaults=True):
    salt: str
    label: str
    lines: list[LogLine]
    author: str = ""
    reason: str = ""
    agreed: list[str] = []


class StateChange(msgspec.Struct):
    salt: str
    steps: list[dict[str, Any]]


class LogEntryQuerySet(models.QuerySet["LogEntry"]):
    def in_force(self) -> Self:
        """Those that changed the state and have not been undone."""
        return self.filter(undone_by=None).exclude(kind__in=[Kind.NOTE, Kind.UNDO])

    def revealing_choices(self) -> Self:
        """The ledger writes that key first, where no command's arguments can imitate it."""
        return self.filter(record__startswith='{"reveals":')

    def newest_first(self) -> Self:
        return self.order_by("-number")

    def to_read(self) -> Self:
        shown = (
            "number",
            "kind",
            "time",
            "fighter",
            "poster",
            "post",
            "copied",
            "words",
            "undone_by",
            "forum_url",
            "withheld",
        )
        related = (
            "battle_id",
            "author__user__username",
            "author__user__withheld",
            "roll__code",
            "roll__withheld",
        )
        return self.select_related("author__user", "roll").only(*shown, *related)


class LogEntry(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    time = models.DateTimeField()
    key = models.CharField(max_length=64, blank=True)  # of the form that made it
    fighter = models.CharField(max_length=70, blank=True)  # who acted; for a summon, its owner
    poster = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    post = models.PositiveIntegerField(null=True, blank=True)  # the first entry of its forum post
    unaffected = models.JSONField(default=list)  # fighters whose open forms it did not make stale
    roll = models.ForeignKey(Roll, models.PROTECT, null=True, blank=True, related_name="+")

    record = models.TextField()
    hash = models.CharField(max_length=64)
    change = models.TextField()
    words = models.TextField()

    # Now and then the whole state, so that the past is quick to reach.
    snapshot = models.TextField(blank=True)

    # Added later, so outside the hash.
    undone_by = models.PositiveIntegerField(null=True, blank=True)
    forum_url = withholdable.URLField(max_length=500, blank=True, stand_in="")
    withheld = models.BooleanField(default=False)
    copied = models.BooleanField(default=False)  # by its poster, for the forum

    objects = LogEntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="no_fork_in_the_log")]
        indexes = [models.Index(fields=["battle", "poster", "post", "number"], name="entries_by_post")]

    def __str__(self) -> str:
        return f"entry {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("battles:entry", args=[self.battle_id, self.number])

    @property
    def is_withheld(self) -> bool:
        return self.withheld or (self.roll is not None and self.roll.withheld)

    @property
    def in_force(self) -> bool:
        return self.undone_by is None and self.kind not in (Kind.NOTE, Kind.UNDO)

    @property
    def commitments(self) -> dict[str, str]:
        """The hash of each secret choice that was made here, by fighter."""
        return dict(msgspec.json.decode(self.record).get("commits", {}))

    def read_words(self) -> EntryText:
        if self.is_withheld:
            return EntryText("", "Withheld", [LogLine("Staff have withheld this text.")])
        return msgspec.json.decode(self.words, type=EntryText)


def read_change(text: str) -> list[Step]:
    return msgspec.json.decode(text, type=StateChange).steps


class Bookmark(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="bookmarks", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    seen = models.PositiveIntegerField()  # the last entry when they opened the room

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "member"], name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"{self.member} at entry {self.seen}"
