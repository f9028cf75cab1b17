"""The shop, its prices, and offers to trade."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.models import Character
from characters.purses import assets
from characters.purses.access import purse_to_read
from characters.shop import goods, services
from characters.shop.forms import PriceForm, offer_form, purchase_form
from characters.shop.goods import Row
from characters.shop.models import Trade
from characters.views.submissions import count_save
from pbpsite.communities.access import as_gm, as_member, as_reader
from pbpsite.rules.catalog.wording import describe
from pbpsite.web.limits import REQUESTS
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on

PRICES_SHOWN = 100


@require_safe
def shop(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_reader(request, slug).community
    page = newest_first(
        request, community.prices.on_sale().select_related("counter", "held_in"), PRICES_SHOWN
    )
    found = assets.find(community, (price.key for price in page.items))
    wares = sorted(
        ((found[each.key], each) for each in page.items if each.key in found), key=lambda ware: str(ware[0])
    )
    return render(request, "shop/shop.html", {"wares": wares, "page": page})


def buy(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    member = as_member(request, slug)
    community = member.community
    price = get_object_or_404(community.prices.on_sale(), pk=number)
    if (thing := assets.find(community, [price.key]).get(price.key)) is None:
        raise Http404
    buyers = {each.pk: each for each in member.characters.own_fighters()}
    form = purchase_form(list(buyers.values()), request.GET.get("for"), posted(request))
    if form.is_valid():
        buyer, quantity = buyers[form.values["buyer"]], form.values["quantity"]
        with refusals_on(form):
            count_save(member)
            services.buy(buyer, price, quantity, timezone.now(), quoted=request.POST.get("quoted", ""))
            messages.success(request, f"{buyer} bought {thing.times(quantity)}.")
            return redirect(buyer)
    held = dict(price.counter.purses.filter(character__in=buyers).values_list("character", "balance"))
    context = {
        "title": str(thing),
        "thing": thing,
        "price": price,
        "words": describe(community.system, thing.entry.ability) if thing.entry else (),
        "balances": [(each, held.get(pk, 0)) for pk, each in buyers.items()],
        "form": form,
    }
    return render(request, "shop/buy.html", context)


def set_price(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    community = as_gm(request, slug).community
    price = None if number is None else get_object_or_404(community.prices, pk=number)
    what = request.GET.get("what", "")
    if price is None and (known := community.prices.filter(key=what[:200].replace("\0", "")).first()):
        return redirect("shop:price", slug, known.pk)
    form = PriceForm(community, price, posted(request), what)
    if not form.is_bound and form.has_nothing_to_sell:
        messages.info(request, "There is nothing left to sell. Make an entry, and then give it a price.")
        return redirect("catalog:list", slug)
    if price and "remove" in request.POST:
        services.take_off_sale(price)
        return redirect("shop:shop", slug)
    if form.is_valid():
        with refusals_on(form):
            if price:
                services.change_terms(price, form.terms)
            else:
                services.put_on_sale(community, form.values["what"], form.terms)
            messages.success(request, "The price is saved.")
            return redirect("shop:shop", slug)
    thing = price and assets.find(community, [price.key]).get(price.key)
    context = {"form": form, "price": price, "title": f"Price of {thing}" if thing else "Sell something"}
    return render(request, "shop/price.html", context)


def offer(request: HttpRequest, pk: str) -> HttpResponse:
    receiver = purse_to_read(request, pk).character
    member = as_member(request, receiver.community)
    own = {each.pk: each for each in member.characters.own_fighters().exclude(pk=pk)}
    sender = next(iter(own.values())) if len(own) == 1 else own.get(request.GET.get("from", ""))
    context = {"title": f"Trade with {receiver}", "character": receiver, "tab": "characters"}
    if sender is None:
        return render(request, "shop/senders.html", {**context, "senders": own.values()})
    form = offer_form(sender, receiver, posted(request))
    if form.is_valid():
        with refusals_on(form):
            REQUESTS.hit(member.pk, timezone.now())
            return redirect(
                services.offer(sender, receiver, form.values["gives"], form.values["asks"], timezone.now())
            )
    return render(request, "characters/form_page.html", {**context, "form": form, "button": "Make the offer"})


def trade(request: HttpRequest, code: str) -> HttpResponse:
    shown = get_object_or_404(Trade.objects.select_related("sender__community", "receiver"), code=code)
    member = as_member(request, shown.sender.community)
    if not (shown.is_party(member) or (member.is_gm and request.method != "POST")):
        raise PermissionDenied("An offer is between the two characters' players.")
    if request.method == "POST":
        with refusals_as_messages(request):
            if "accept" in request.POST:
                return redirect(services.accept(shown, member, timezone.now()))
            services.call_off(shown, member)
        return redirect(shown)
    sides = [
        (each, _described(each, rows))
        for each, rows in ((shown.sender, shown.gives), (shown.receiver, shown.asks))
    ]
    context = {"title": str(shown), "trade": shown, "sides": sides, "tab": "characters"}
    return render(request, "shop/trade.html", context)


def _described(giver: Character, rows: list[Row]) -> list[tuple[str, str]]:
    """Gear comes with its numbers, since its name proves nothing."""
    return [
        (thing.times(amount), goods.particulars(giver.system, thing))
        if thing
        else ("Something no longer in use", "")
        for thing, amount in goods.read(giver.community, rows)
    ]
