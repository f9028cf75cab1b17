"""One player offers, and nothing moves until the other accepts."""

from datetime import datetime

from django.db import transaction

from characters.models import Character
from characters.purses.models import Transfer, TransferKind
from characters.purses.services import belongings, ledger
from characters.purses.things import AssetChange
from characters.services import reviews
from characters.shop import goods
from characters.shop.goods import Row
from characters.shop.models import Trade, TradeStatus
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Invalid, Refusal

MOST_WAITING = 20  # from one character


@transaction.atomic
def offer(sender: Character, receiver: Character, gives: list[Row], asks: list[Row], now: datetime) -> Trade:
    sender.community.lock()
    if sender == receiver or sender.community_id != receiver.community_id:
        raise Refusal("Choose another character of this community.")
    if not (gives or asks):
        raise Refusal("Add something to give, or to ask for.")
    if Trade.objects.waiting().filter(sender=sender).count() >= MOST_WAITING:
        raise Refusal(f"{sender} has {MOST_WAITING} offers waiting. Withdraw one first.")
    trade = Trade(author=sender.member, sender=sender, receiver=receiver, offered_at=now)
    trade.gives, trade.asks = _checked(sender, gives, "gives"), _checked(receiver, asks, "asks")
    trade.save()
    text = f"{sender} offers {receiver} a {'trade' if asks else 'gift'}."
    reviews.tell(receiver.member, sender.member, text, trade.get_absolute_url())
    return trade


@transaction.atomic
def accept(trade: Trade, member: Member, now: datetime) -> Transfer:
    _reload(trade, member)
    if member.pk != trade.receiver.member_id:
        raise Refusal(f"Only {trade.receiver}'s player can accept.")
    if trade.author_id != trade.sender.member_id:
        raise Refusal(f"{trade.sender} has a new player, who did not make this offer.")
    changes = []
    for giver, taker, rows in (
        (trade.sender, trade.receiver, trade.gives),
        (trade.receiver, trade.sender, trade.asks),
    ):
        ledger.check_active(giver)
        for thing, amount in goods.read(member.community, rows):
            if thing is None:
                raise Refusal("Something in this offer can no longer be traded.")
            changes += [AssetChange(giver, thing, -amount), AssetChange(taker, thing, amount)]
    changes.sort(key=lambda change: change.amount)  # nobody pays with what the same trade brings them
    reason = "An agreed trade" if trade.asks else "A gift"
    trade.transfer = ledger.record(
        member, TransferKind.TRADE, changes, now, reason=reason, link=trade.get_absolute_url()
    )
    trade.answer = TradeStatus.ACCEPTED
    trade.save()
    ledger.tell(trade.transfer)
    return trade.transfer


@transaction.atomic
def call_off(trade: Trade, member: Member) -> None:
    _reload(trade, member)
    own = member.pk == trade.sender.member_id
    trade.answer = TradeStatus.WITHDRAWN if own else TradeStatus.DECLINED
    trade.save()
    other = trade.receiver if own else trade.sender
    reviews.tell(other.member, member, f"{trade} was {trade.answer}.", trade.get_absolute_url())


def _reload(trade: Trade, member: Member) -> None:
    member.community.lock()
    trade.refresh_from_db(from_queryset=Trade.objects.select_related("sender", "receiver"))
    if not trade.is_waiting:
        raise Refusal(f"That offer has already been {trade.answer}.")


def _checked(giver: Character, rows: list[Row], field: str) -> list[Row]:
    """Checked again on accepting, since nothing is set aside meanwhile."""
    ledger.check_active(giver)
    rows = goods.with_gear(giver, rows)
    for index, (thing, amount) in enumerate(goods.read(giver.community, rows)):
        try:
            if thing is None:
                raise Refusal("That can no longer be traded.")
            if thing.counter and not giver.purses.filter(counter=thing.counter, balance__gte=amount).exists():
                raise Refusal(f"{giver} does not have {thing.times(amount)}.")
            belongings.check_free(giver, [AssetChange(giver, thing, -amount)])
        except Refusal as refusal:
            raise Invalid.because(str(refusal), field, index, "amount") from refusal
    return rows
