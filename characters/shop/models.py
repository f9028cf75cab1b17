"""What is for sale, and what players offer each other."""

from typing import Self

from django.db import models
from django.urls import reverse

from characters.models import CatalogEntry, Character, ReviewStatus
from characters.purses.models import Counter, Transfer
from pbpsite.accounts.models import User
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member


class PriceQuerySet(models.QuerySet["Price"]):
    def on_sale(self) -> Self:
        """To players: a secret entry is only ever given."""
        listed = models.Q(entry=None) | models.Q(entry__status=ReviewStatus.APPROVED, entry__secret=False)
        return self.filter(listed, counter__in_use=True)


class Price(models.Model):
    community = models.ForeignKey(Community, models.PROTECT, related_name="prices")
    key = models.CharField(max_length=200)  # of a `Thing`: a catalog entry, or one of the system's spells
    entry = models.ForeignKey(CatalogEntry, models.PROTECT, null=True, blank=True, related_name="+")
    amount = models.PositiveIntegerField()
    counter = models.ForeignKey(Counter, models.PROTECT, related_name="+")
    stock = models.PositiveIntegerField(null=True, blank=True)  # or no end of them
    least_level = models.PositiveSmallIntegerField(null=True, blank=True)
    least_held = models.PositiveIntegerField(null=True, blank=True)  # of `held_in`, which is not spent
    held_in = models.ForeignKey(Counter, models.PROTECT, null=True, blank=True, related_name="+")

    objects = PriceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["community", "key"], name="one_price_a_thing")]

    def __str__(self) -> str:
        return f"{self.amount:,} {self.counter}"

    def get_absolute_url(self) -> str:
        return reverse("shop:buy", args=[self.community.slug, self.pk])

    @property
    def needs(self) -> str:
        ladder = self.community.system.sheets.ladder
        level = f"{ladder.word} {self.least_level}" if ladder and self.least_level else ""
        held = f"{self.least_held:,} {self.held_in}" if self.least_held and self.held_in else ""
        return " and ".join(filter(None, [level, held]))


class Purchase(models.Model):
    """What a transfer took out of a limited stock."""

    transfer = models.OneToOneField(Transfer, models.PROTECT, related_name="+")
    price = models.ForeignKey(Price, models.CASCADE, related_name="purchases")
    quantity = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.transfer)


class TradeStatus(models.TextChoices):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class TradeQuerySet(models.QuerySet["Trade"]):
    def waiting(self) -> Self:
        return self.filter(answer=TradeStatus.WAITING).select_related("sender", "receiver").order_by("pk")

    def waiting_on(self, user: User) -> Self:
        return self.waiting().filter(receiver__member__in=user.memberships.active(), receiver__retired=False)

    def involving(self, character: Character) -> Self:
        return self.filter(models.Q(sender=character) | models.Q(receiver=character))


class Trade(models.Model):
    """An offer, which is never edited: what is accepted is what was seen. A gift asks for nothing."""

    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    sender = models.ForeignKey(Character, models.PROTECT, related_name="+")
    receiver = models.ForeignKey(Character, models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    gives = models.JSONField(default=list, blank=True)  # each with `what`, `amount` and, for gear, `row`
    asks = models.JSONField(default=list, blank=True)
    answer = models.CharField(max_length=10, choices=TradeStatus, default=TradeStatus.WAITING)
    offered_at = models.DateTimeField()
    transfer = models.OneToOneField(Transfer, models.PROTECT, null=True, blank=True, related_name="+")

    objects = TradeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.sender}'s offer to {self.receiver}"

    def get_absolute_url(self) -> str:
        return reverse("shop:trade", args=[self.code])

    @property
    def is_waiting(self) -> bool:
        return self.answer == TradeStatus.WAITING

    def is_party(self, member: Member) -> bool:
        return member.pk in (self.sender.member_id, self.receiver.member_id)
