"""Buying from the shop, and trading between players."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse

from characters import levels
from characters.content import Content
from characters.exchange.catalog_file import MOST_ENTRIES
from characters.models import Character
from characters.purses import assets
from characters.purses.assets import Asset, AssetChange, Names
from characters.purses.models import MOST_AT_ONCE, Transfer, TransferKind
from characters.purses.services import belongings, ledger
from characters.services import reviews
from characters.services.catalog.importing import refuse_replacing
from characters.shop import goods
from characters.shop.goods import Row
from characters.shop.models import Price, Purchase, Trade, TradeStatus
from pbpsite.communities.models import Community, Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Group, Number, Rows, Text, Values
from pbpsite.rules.problems import Invalid, Refusal

NUMBERS = {
    "amount": Number("Price", 0, MOST_AT_ONCE),
    "stock": Number("Stock", 0, MOST_AT_ONCE, optional=True),
    "least_level": Number("Lowest level", 0, optional=True),
    "least_held": Number("Amount to hold", 1, MOST_AT_ONCE, optional=True),
}
COUNTERS = {"paid_in": Text("A counter to pay in"), "held_in": Text("A counter to hold", optional=True)}
_WARE = {sort: Names.FIELDS[sort] for sort in ("entry", "spell")}
PRICES = Rows("Prices", Group("Price", _WARE | NUMBERS | COUNTERS), most=MOST_ENTRIES + 100)


@transaction.atomic
def put_on_sale(community: Community, key: str, terms: dict[str, Any]) -> Price:
    community.lock()
    thing = assets.named(community, key)
    if thing.entry and thing.entry.secret:
        raise Invalid.because(f"{thing} is secret, so it cannot be sold.", "what")
    if community.prices.on_sale().filter(key=key).exists():
        raise Invalid.because(f"{thing} is already in the shop. Change its price there.", "what")
    # One in a counter that has been put away is in no list, so it gives way.
    return community.prices.update_or_create(key=key, defaults={"entry": thing.entry, **terms})[0]


@transaction.atomic
def change_terms(price: Price, terms: dict[str, Any]) -> None:
    """Only what differs from `price` as it was loaded, so a sale made meanwhile stays out of the stock."""
    price.community.lock()
    changed = {key: value for key, value in terms.items() if getattr(price, key) != value}
    Price.objects.filter(pk=price.pk).update(**changed)


def prices_for_a_file(community: Community) -> list[Values]:
    prices, names = community.prices.on_sale().select_related("counter", "held_in"), Names(community)
    rows = (
        names.write(price.key) | _terms(price) for price in prices.order_by("pk") if names.write(price.key)
    )
    return [{key: value for key, value in row.items() if value is not None} for row in rows]


def import_prices(community: Community, raw: Any, *, overwrite: bool) -> str:
    """Inside the catalog's import. Returns what it did, in words."""
    names, new = Names(community), dict[Asset, Price]()
    for asset, price in names.take_in(PRICES, raw, _read_price):
        if new.setdefault(asset, price) is not price:
            raise Refusal(f"The file has two prices for {asset}.")
        price.community = community
    old = {price.key: _terms(price) for price in community.prices.select_related("counter", "held_in")}
    changed = {asset: price for asset, price in new.items() if old.get(price.key) != _terms(price)}
    if not overwrite:
        refuse_replacing([asset for asset in changed if asset.key in old], "price or stock of ")
    Price.objects.bulk_create(
        changed.values(),
        update_conflicts=True,
        unique_fields=["community", "key"],
        update_fields=[*NUMBERS, "counter", "held_in"],
    )
    return names.report(PRICES, len(changed))


def _terms(price: Price) -> Values:
    counters = {"paid_in": price.counter.name, "held_in": price.held_in and price.held_in.name}
    return {key: getattr(price, key) for key in NUMBERS} | counters


def _read_price(names: Names, row: Values) -> tuple[Asset, Price]:
    asset, paid_in, held_in = names.read(row), *(names.read({"counter": row[key]}) for key in COUNTERS)
    if not (asset and paid_in) or bool(held_in) != bool(row["least_held"]):
        raise Refusal("A price needs an entry or a spell, and both least_held and held_in or neither.")
    if asset.entry and asset.entry.secret:
        raise Refusal(f"{asset} is secret, so it cannot be sold.")
    terms = {key: row[key] for key in NUMBERS} | {"held_in": held_in and held_in.counter}
    return asset, Price(key=asset.key, entry=asset.entry, counter=paid_in.counter, **terms)


@transaction.atomic
def take_off_sale(price: Price) -> None:
    price.community.lock()
    price.delete()


@transaction.atomic
def buy(character: Character, seen: Price, quantity: int, now: datetime, *, quoted: str) -> Transfer:
    """`quoted` is the price in the words that the buyer saw."""
    community = character.community
    community.lock()
    character.lock()
    ledger.check_active(character)
    if (price := community.prices.on_sale().filter(pk=seen.pk).first()) is None:
        raise Refusal("That is no longer for sale.")
    if str(price) != quoted:
        raise Refusal(f"The price is now {price}. Buy again to pay that.")
    _check_needs(character, price)
    thing = assets.named(community, price.key)
    if price.stock is not None and price.stock < quantity:
        raise Invalid.because(
            f"Only {price.stock:,} left." if price.stock else f"{thing} is sold out.", "quantity"
        )
    changes = [
        AssetChange(character, Asset(price.counter), -price.amount * quantity),
        AssetChange(character, thing, quantity),
    ]
    link = reverse("shop:shop", args=[community.slug])
    transfer = ledger.record(
        character.member, TransferKind.PURCHASE, changes, now, reason="Bought in the shop", link=link
    )
    if price.stock is not None:
        price.stock -= quantity
        price.save(update_fields=["stock"])
        price.purchases.create(transfer=transfer, quantity=quantity)
    return transfer


def restock(undone: Transfer) -> None:
    for purchase in Purchase.objects.filter(transfer=undone):
        Price.objects.filter(pk=purchase.price_id).update(stock=F("stock") + purchase.quantity)


def refuse_unpaid(character: Character, edit: Content) -> None:
    """Where no GM reads an edit, writing something onto the sheet would be a way round its price."""
    before, loadout = character.approved, character.system.sheets.loadout
    gained = [pk for pk, quantity in edit.kit.items() if quantity > (before.kit.get(pk, 0) if before else 0)]
    if before and loadout:  # the spells that one starts with are free, and cannot be passed on
        learned = set(loadout.owned(edit.sheet)) - set(loadout.owned(before.sheet))
        gained += [thing.key for thing in assets.spells(character.system) if thing.row in learned]
    if price := character.community.prices.on_sale().filter(key__in=gained).first():
        raise Refusal(f"{assets.named(character.community, price.key)} costs {price}. Buy it in the shop.")


def _check_needs(character: Character, price: Price) -> None:
    system, sheet = character.system, character.current.sheet
    if price.entry and (
        unmet := system.catalog.unmet(stored.typed(sheet, system.Sheet), price.entry.ability)
    ):
        raise Refusal(unmet)
    level = levels.level_of(system, sheet)
    too_low = level is not None and level < (price.least_level or 0)
    purses = character.purses.filter(counter=price.held_in, balance__gte=price.least_held or 0)
    if too_low or (price.held_in and price.least_held and not purses.exists()):
        raise Refusal(f"{character} needs {price.needs} to buy that.")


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
