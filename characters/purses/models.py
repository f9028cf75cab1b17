"""A transfer is one event, such as a purchase. Its lines say what each character gained or lost by it."""

from typing import Self

from django.db import models
from django.urls import reverse

from characters.models import CatalogEntry, Character
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member
from pbpsite.web import withholdable

NAME_LENGTH = 30
REASON_LENGTH = 200
LINK_LENGTH = 500
MOST_AT_ONCE = 1_000_000_000
MOST_HELD = 1_000_000_000_000


class CounterUse(models.TextChoices):
    MONEY = "money", "Money: players can trade it"
    EXPERIENCE = "experience", "Experience: it brings levels and stats"
    SCORE = "score", "A score, such as reputation"


class CounterQuerySet(models.QuerySet["Counter"]):
    def in_use(self) -> Self:
        return self.filter(in_use=True)

    def experience(self) -> "Counter | None":
        return self.in_use().filter(use=CounterUse.EXPERIENCE).first()


class Counter(models.Model):
    """Put away, never deleted: ledgers name it."""

    community = models.ForeignKey(Community, models.PROTECT, related_name="counters")
    name = withholdable.CharField(
        max_length=NAME_LENGTH, stand_in=lambda row, _: f"Withheld counter {row.pk}"
    )
    withheld = models.BooleanField(default=False)  # its name, by the administrator
    use = models.CharField(max_length=10, choices=CounterUse, default=CounterUse.MONEY)
    usual_reward = models.PositiveIntegerField(default=0)
    in_use = models.BooleanField(default=True)

    objects = CounterQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Purse(models.Model):
    """The sums of one character's lines in one counter."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="purses")
    counter = models.ForeignKey(Counter, models.PROTECT, related_name="purses")
    balance = models.PositiveBigIntegerField(default=0)
    earned = models.BigIntegerField(default=0)  # spending leaves it alone

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "counter"], name="one_purse_a_counter")]

    def __str__(self) -> str:
        return f"{self.balance:,} {self.counter}"


class TransferKind(models.TextChoices):
    ADJUSTMENT = "adjustment", "Change by a GM"
    REWARD = "reward", "Rewards"
    PURCHASE = "purchase", "Purchase"
    TRADE = "trade", "Trade"
    LEVEL = "level", "Growth"


EARNING = (TransferKind.ADJUSTMENT, TransferKind.REWARD)


class Transfer(models.Model):
    """Never edited. A reversal is another transfer, of the same kind."""

    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    community = models.ForeignKey(Community, models.PROTECT, related_name="transfers", db_index=False)
    kind = models.CharField(max_length=10, choices=TransferKind)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    reason = withholdable.CharField(max_length=REASON_LENGTH)
    link = withholdable.CharField(max_length=LINK_LENGTH, blank=True, stand_in="")  # of this site, or a forum
    withheld = models.BooleanField(default=False)  # its words, by the administrator
    made_at = models.DateTimeField()
    reverses = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="reversal")

    class Meta:
        indexes = [models.Index(fields=["community", "id"], name="transfers_in_order")]

    def __str__(self) -> str:
        return self.reason

    def get_absolute_url(self) -> str:
        return reverse("purses:transfer", args=[self.code])

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def title(self) -> str:
        return "Reversal" if self.reverses_id else self.get_kind_display()


class LineQuerySet(models.QuerySet["Line"]):
    def in_full(self) -> Self:
        return self.select_related(
            "character",
            "counter",
            "entry",
            "transfer__author__user",
            "transfer__reversal",
            "transfer__reverses",
        )


class Line(models.Model):
    """Of a counter, a catalog entry or a field of the sheet."""

    transfer = models.ForeignKey(Transfer, models.PROTECT, related_name="lines")
    character = models.ForeignKey(Character, models.PROTECT, related_name="ledger", db_index=False)
    counter = models.ForeignKey(Counter, models.PROTECT, null=True, blank=True, related_name="+")
    entry = models.ForeignKey(CatalogEntry, models.PROTECT, null=True, blank=True, related_name="+")
    field = models.CharField(max_length=100, blank=True)
    row = models.JSONField(null=True, blank=True)  # if the field is a list: a weapon, or a spell
    label = models.TextField(blank=True)  # of the field or the row, since the rules may change
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField(null=True, blank=True)  # of the counter, after this

    objects = LineQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["character", "id"], name="ledger_in_order")]

    def __str__(self) -> str:
        return f"{self.amount:+,} {self.name}"

    @property
    def name(self) -> str:
        """A reversal repeats the labels of what it reverses."""
        holders = (self.character, self.transfer, self.transfer.reverses)
        if self.label and any(each.withheld for each in holders if each):
            return "Something withheld"
        return str(self.counter or self.entry or self.label)


class GrowthTable(models.Model):
    """What experience brings."""

    community = models.OneToOneField(Community, models.PROTECT, related_name="+")
    levels = models.JSONField(default=dict, blank=True)  # a level, and how much must have been earned
    stats = models.JSONField(default=dict, blank=True)  # a field of the sheet, and the cost of one point

    def __str__(self) -> str:
        return f"Growth in {self.community}"
