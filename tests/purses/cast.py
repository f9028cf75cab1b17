"""Short ways to fill a purse and to look into one."""

from django.utils import timezone

from characters.purses.assets import Asset, AssetChange
from characters.purses.services import ledger
from characters.shop import services as shop


def grant(gm, character, what, amount):
    thing = Asset(entry=what) if hasattr(what, "ability") else Asset(what)
    return ledger.adjust(gm, AssetChange(character, thing, amount), timezone.now(), reason="A windfall")


def balance(character, counter):
    return sum(character.purses.filter(counter=counter).values_list("balance", flat=True))


def held(character, entry):
    character.refresh_from_db()
    return character.approved.kit.get(entry.pk, 0)


def sell(entry, amount, counter, **terms):
    key = entry if isinstance(entry, str) else entry.pk
    return shop.put_on_sale(counter.community, key, {"amount": amount, "counter": counter, **terms})


def buy(client, character, price, quantity=1, **more):
    sent = {"buyer": character.pk, "quantity": quantity, "quoted": str(price), **more}
    return client.post(price.get_absolute_url(), sent)


def errors(response):
    return {field: " ".join(messages) for field, messages in response.context["form"].errors.items()}


def reverse(client, transfer):
    return client.post(transfer.get_absolute_url(), {"reason": "A slip"})
