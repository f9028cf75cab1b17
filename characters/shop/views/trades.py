"""Making an offer, and answering one."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from characters.models import Character
from characters.purses.access import purse_to_read
from characters.shop import goods
from characters.shop.forms import offer_form
from characters.shop.goods import Row
from characters.shop.models import Trade
from characters.shop.services import trading
from pbpsite.communities.access import as_member
from pbpsite.web.limits import REQUESTS
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


def offer(request: HttpRequest, pk: str) -> HttpResponse:
    receiver = purse_to_read(request, pk).character
    member = as_member(request, receiver.community)
    own = {each.pk: each for each in member.characters.players().ready_to_fight().exclude(pk=pk)}
    sender = next(iter(own.values())) if len(own) == 1 else own.get(request.GET.get("from", ""))
    if sender is None:
        context = {"title": f"Trade with {receiver}", "character": receiver, "senders": own.values()}
        return render(request, "shop/senders.html", context)
    form = offer_form(sender, receiver, posted(request))
    if form.is_valid():
        with refusals_on(form):
            REQUESTS.hit(member.pk, timezone.now())
            return redirect(
                trading.offer(sender, receiver, form.values["gives"], form.values["asks"], timezone.now())
            )
    context = {
        "title": f"Trade with {receiver}",
        "character": receiver,
        "form": form,
        "button": "Make the offer",
    }
    return render(request, "purses/sheet_form.html", context)


def trade(request: HttpRequest, code: str) -> HttpResponse:
    shown = get_object_or_404(Trade.objects.select_related("sender__community", "receiver"), code=code)
    member = as_member(request, shown.sender.community)
    if not (shown.is_party(member) or (member.is_gm and request.method != "POST")):
        raise PermissionDenied("An offer is between the two characters' players.")
    if request.method == "POST":
        with refusals_as_messages(request):
            if "accept" in request.POST:
                return redirect(trading.accept(shown, member, timezone.now()))
            trading.call_off(shown, member)
        return redirect(shown)
    sides = [
        (each, _described(each, rows))
        for each, rows in ((shown.sender, shown.gives), (shown.receiver, shown.asks))
    ]
    return render(request, "shop/trade.html", {"title": str(shown), "trade": shown, "sides": sides})


def _described(giver: Character, rows: list[Row]) -> list[tuple[str, str]]:
    """Gear comes with its numbers, since its name proves nothing."""
    return [
        (thing.times(amount), goods.particulars(giver.system, thing))
        if thing
        else ("Something no longer in use", "")
        for thing, amount in goods.read(giver.community, rows)
    ]
