"""Nothing is sold or spent twice, and a kill leaves no purchase half made."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from django.db.models import Sum
from django.utils import timezone

from characters.purses.assets import Asset, AssetChange
from characters.purses.models import TransferKind
from characters.purses.services import ledger
from characters.services.catalog import editing
from characters.shop import services as shop
from characters.shop.models import Price
from pbpsite.rules.catalog.form import read_ability
from scripts.drills import Failed, require
from scripts.drills.browser import Form
from scripts.drills.servers import Site, wait_until
from scripts.drills.troupe import Player, Troupe

BUYERS, GOLD, COST, STOCK = 12, 1000, 7, 500


def nothing_is_spent_twice(site: Site, troupe: Troupe) -> str:
    community, buyers, now = troupe.community, troupe.players[:BUYERS], timezone.now()
    gold = community.counters.create(name="Gold")
    wages = [AssetChange(each.character, Asset(gold), GOLD) for each in buyers]
    ledger.record(troupe.gm, TransferKind.REWARD, wages, now, reason="Wages")

    def on_sale(name: str, stock: int) -> Price:
        entry = editing.add(troupe.gm, read_ability(community.system, {"name": name, "keepsake": True}), now)
        return shop.put_on_sale(community, entry.pk, {"amount": COST, "counter": gold, "stock": stock})

    crown, rope, nails = on_sale("Crown", 1), on_sale("Rope", STOCK), on_sale("Nails", STOCK)
    _together(site, [(each, _form(site, each, crown)) for each in buyers])
    require(_sold(crown, 1) == 1, "the last item was not sold exactly once")
    _together(site, [(buyers[0], _form(site, buyers[0], rope))] * BUYERS)
    require(_sold(rope, STOCK) == 1, "copies of one form did not make exactly one purchase")
    answered = _buy_until_killed(site, buyers, nails)
    sold = _sold(nails, STOCK)
    require(
        answered <= sold <= answered + BUYERS, f"{answered} purchases were answered, and {sold} are stored"
    )
    left = gold.purses.aggregate(all=Sum("balance"))["all"]
    require(
        left == BUYERS * GOLD - (sold + 2) * COST, "the gold that is gone is not the price of what was sold"
    )
    return f"{BUYERS} buyers: the last item and a resend sold once; a kill split none of {sold} sales"


def _form(site: Site, buyer: Player, price: Price) -> Form:
    if form := buyer.browser.get(site.ports[0], price.get_absolute_url()).form("quoted"):
        return form
    raise Failed("the shop has no form")


def _together(site: Site, sendings: list[tuple[Player, Form]]) -> None:
    gate = threading.Barrier(len(sendings))

    def send(place: int) -> int:
        buyer, form = sendings[place]
        gate.wait()
        return buyer.browser.send(site.ports[place % len(site.ports)], form).status

    with ThreadPoolExecutor(len(sendings)) as pool:
        statuses = set(pool.map(send, range(len(sendings))))
    require(statuses <= {200, 302}, f"simultaneous purchases were answered {statuses}")


def _buy_until_killed(site: Site, buyers: list[Player], price: Price) -> int:
    answered: list[int] = []

    def shop(place: int) -> None:
        buyer, port = buyers[place], site.ports[place % len(site.ports)]
        with suppress(ConnectionError, HTTPException):
            for _ in range(STOCK // BUYERS):
                answered.append(buyer.browser.send(port, _form(site, buyer, price)).status)  # noqa: PERF401

    with ThreadPoolExecutor(len(buyers)) as pool:
        for place in range(len(buyers)):
            pool.submit(shop, place)
        try:
            wait_until(lambda: len(answered) >= 2 * BUYERS, "purchases")
        finally:
            site.kill()
    site.revive()
    require(set(answered) == {302}, f"purchases were answered {set(answered)}")
    return len(answered)


def _sold(price: Price, stock: int) -> int:
    """By the shop's count, which must also be what the sheets hold."""
    price.refresh_from_db()
    kits = price.community.characters.values_list("approved__kit", flat=True)
    held, sold = sum(kit.get(price.key, 0) for kit in kits), stock - (price.stock or 0)
    require(held == sold, f"the shop has sold {sold} of {price.entry}, and sheets hold {held}")
    return sold
