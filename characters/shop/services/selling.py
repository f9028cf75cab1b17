"""Setting prices, and buying."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse

from characters import levels
from characters.content import Content
from characters.models import Character
from characters.purses import things
from characters.purses.models import Transfer, TransferKind
from characters.purses.services import ledger
from characters.purses.things import Asset, AssetChange
from characters.shop.models import Price, Purchase
from pbpsite.communities.models import Community
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Invalid, Refusal


@transaction.atomic
def put_on_sale(community: Community, key: str, terms: dict[str, Any]) -> Price:
    community.lock()
    thing = things.named(community, key)
    if thing.entry and thing.entry.secret:
        raise Invalid.because(f"{thing} is secret, so it cannot be sold.", "what")
    if community.prices.filter(key=key).exists():
        raise Invalid.because(f"{thing} is already in the shop. Change its price there.", "what")
    return community.prices.create(key=key, entry=thing.entry, **terms)


@transaction.atomic
def change_terms(price: Price, terms: dict[str, Any]) -> None:
    """Only what differs from `price` as it was loaded, so a sale made meanwhile stays out of the stock."""
    price.community.lock()
    changed = {key: value for key, value in terms.items() if getattr(price, key) != value}
    Price.objects.filter(pk=price.pk).update(**changed)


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
    thing = things.named(community, price.key)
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
        gained += [thing.key for thing in things.spells(character.system) if thing.row in learned]
    if price := character.community.prices.on_sale().filter(key__in=gained).first():
        raise Refusal(f"{things.named(character.community, price.key)} costs {price}. Buy it in the shop.")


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
