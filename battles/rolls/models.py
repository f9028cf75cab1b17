"""Streams of signed records, and what members keep beside them."""

from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from battles.rolls.words import PURPOSE_LENGTH
from pbpsite.accounts.models import User
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member
from pbpsite.dice.proof import receipts
from pbpsite.web import withholdable
from pbpsite.web.text import absolute_url

LABEL_LENGTH = 200
REASON_LENGTH = 500
CODE_LENGTHS = (ID_LENGTH, ID_LENGTH + 8)  # In a public community and in a private one.


class Stream(models.Model):
    """One member's chain of records in one community. With no member, it is the community's own."""

    id = models.CharField(max_length=ID_LENGTH, primary_key=True, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="streams")
    member = models.OneToOneField(Member, models.PROTECT, null=True, related_name="stream")
    secret = models.CharField(max_length=64)  # Decides the next roll: never show, log or export it.
    number = models.PositiveIntegerField(default=0)  # Of the latest record, as are the next two.
    head = models.ForeignKey("Roll", models.PROTECT, null=True, related_name="+", db_index=False)
    head_hash = models.CharField(max_length=64, blank=True)
    revision = models.PositiveIntegerField(default=0)  # Counts voids, unsealings and withholdings.
    faces = models.JSONField(default=dict)  # {"6": [how many ones, ...]}, so that fairness scans no rolls.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["community"], condition=Q(member=None), name="one_own_stream")
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def commitment(self) -> str:
        return receipts.commitment(bytes.fromhex(self.secret))


class RollRequestQuerySet(models.QuerySet["RollRequest"]):
    def waiting_on(self, user: User) -> Self:
        answers = Roll.objects.filter(request=models.OuterRef("pk"), stream__member__user=user)
        return self.filter(~models.Exists(answers), members__in=user.memberships.active(), closed=False)

    def with_counts(self) -> Self:
        """Adds how many members each one `named`, and how many have `answered`."""
        named = Member.objects.filter(roll_requests=models.OuterRef("pk"))
        answers = Roll.objects.filter(request=models.OuterRef("pk"))
        return self.annotate(named=_count(named), answered=_count(answers))


def _count(rows: models.QuerySet[Any]) -> models.Subquery:
    return models.Subquery(rows.values(count=models.Func("pk", function="COUNT")), models.IntegerField())


class RollRequest(models.Model):
    """Dice and a purpose, fixed by a GM, which each named member rolls once."""

    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="roll_requests")
    issued_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    members = models.ManyToManyField(Member, related_name="roll_requests")
    expression = models.TextField()
    purpose = withholdable.CharField(max_length=LABEL_LENGTH, flag="withheld_by_site")
    created_at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)
    withheld = models.BooleanField(default=False)  # By a GM.
    withheld_by_site = models.BooleanField(default=False)

    objects = RollRequestQuerySet.as_manager()

    def __str__(self) -> str:
        return self.shown_purpose

    def get_absolute_url(self) -> str:
        return reverse("rolls:request", args=[self.code])

    @property
    def shown_purpose(self) -> str:
        return "A request whose purpose is withheld" if self.withheld else self.purpose


def shown_reason(reason: str, *, sealed: bool, withheld: bool) -> str:
    """A void's reason is likely to describe the roll, so it is hidden for as long as the roll is."""
    if sealed or withheld:
        return "The reason is sealed with the roll." if sealed else "The reason is withheld."
    return reason


class RollQuerySet(models.QuerySet["Roll"]):
    def rolled(self) -> Self:
        """Without the records that only open a stream or retire a secret."""
        return self.filter(code__isnull=False)

    def with_receipts(self) -> Self:
        return self.select_related("previous")


class Roll(models.Model):
    """One signed record of a stream. The signed texts never change; the notes after them may."""

    code = models.CharField(max_length=max(CODE_LENGTHS), null=True)  # noqa: DJ001
    stream = models.ForeignKey(Stream, models.PROTECT, related_name="records", db_index=False)
    number = models.PositiveIntegerField()
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    header = models.TextField()
    body = models.TextField(blank=True)
    signature = models.CharField(max_length=128)
    public_key = models.CharField(max_length=64)

    community = models.ForeignKey(Community, models.PROTECT, related_name="rolls", db_index=False)
    character = models.ForeignKey(
        "characters.Character", models.SET_NULL, null=True, related_name="rolls", db_index=False
    )
    request = models.ForeignKey(RollRequest, models.PROTECT, null=True, related_name="rolls", db_index=False)
    battle = models.CharField(max_length=ID_LENGTH, blank=True)
    key = models.CharField(max_length=32, blank=True)  # Recognises a form that is sent again.
    words = models.TextField(blank=True)  # What the log's search looks through.
    purpose = models.CharField(max_length=PURPOSE_LENGTH, blank=True)  # Shared by tries at the same thing.

    sealed = models.BooleanField(default=False)
    withheld = models.BooleanField(default=False)
    withheld_by_site = models.BooleanField(default=False)  # Then only an administrator can restore it.
    unsealed_at = models.DateTimeField(null=True)
    voided_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    void_reason = withholdable.TextField(blank=True, flag="reason_withheld")
    reason_withheld = models.BooleanField(default=False)

    objects = RollQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], name="roll_by_code"),
            models.UniqueConstraint(fields=["stream", "number"], name="no_fork_in_a_stream"),
            models.UniqueConstraint(fields=["stream", "key"], condition=~Q(key=""), name="one_roll_per_form"),
            models.UniqueConstraint(
                fields=["request", "stream"], condition=Q(request__isnull=False), name="one_answer_each"
            ),
        ]
        indexes = [
            models.Index(fields=["community", "id"], name="rolls_of_community"),
            models.Index(
                fields=["character", "id"], condition=Q(character__isnull=False), name="rolls_of_character"
            ),
            models.Index(fields=["stream", "purpose", "number"], name="tries"),
            models.Index(fields=["community", "id"], condition=Q(voided_at__isnull=False), name="void_rolls"),
            models.Index(fields=["community", "id"], condition=Q(sealed=True), name="sealed_rolls"),
        ]

    def __str__(self) -> str:
        return f"Record {self.number} of stream {self.stream_id}"

    def get_absolute_url(self) -> str:
        return f"/r/{self.code}"  # Fixed for ever, and `reverse` would slow every list of rolls.

    @property
    def permalink(self) -> str:
        return absolute_url(self.get_absolute_url())

    @property
    def signed_id(self) -> str | None:
        """The id in the header. In a private community the address is longer: see `streams.new_code`."""
        return self.code and self.code[:ID_LENGTH]

    @property
    def is_void(self) -> bool:
        return self.voided_at is not None

    @property
    def shown_void_reason(self) -> str:
        return (
            shown_reason(self.void_reason, sealed=self.sealed, withheld=self.withheld) if self.is_void else ""
        )

    @property
    def concealed(self) -> bool:
        return self.sealed or self.withheld

    def record(self) -> receipts.Record:
        """As anyone may see it."""
        body = None if self.concealed else self.body or None
        return receipts.Record(self.header, body, self.signature, self.public_key)

    def receipt(self) -> receipts.Receipt:
        """As anyone may see it. Load many with `with_receipts()`."""
        before = self.previous
        signed = receipts.Signed(before.header, before.signature, before.public_key) if before else None
        void = receipts.Void(self.shown_void_reason) if self.is_void else None
        return receipts.Receipt(
            self.header, self.record().body, self.signature, self.public_key, signed, void
        )


class SavedRoll(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="saved_rolls")
    character = models.ForeignKey("characters.Character", models.CASCADE, null=True, related_name="+")
    expression = models.TextField()
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.label or self.expression


class PublicKey(models.Model):
    """Never deleted: a retired key still vouches for the rolls that it signed."""

    key = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        app_label = "communities"

    def __str__(self) -> str:
        return self.key
