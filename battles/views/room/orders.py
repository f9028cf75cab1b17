"""Leaving standing orders."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from battles.access import battle_to_play
from battles.services import moves
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.refusals import posted


@never_cache
def orders(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    battle, seats = viewer.battle, viewer.roster.seats_of(viewer.member)
    seat = next((each for each in seats if request.GET.get("as", each.name) == each.name), None)
    if seat is None:
        raise PermissionDenied("Only whoever plays a fighter can see or set their standing orders.")
    form = DeclaredEditForm(fields_of(battle.system.Orders), posted(request), seat.orders)
    if form.is_valid():
        for each in seats if "all" in request.POST else [seat]:
            moves.set_orders(battle, viewer.member, each.name, form.values, timezone.now())
        messages.success(request, "The standing orders are saved.")
        return redirect(battle)
    context = {"battle": battle, "tab": "battles", "seat": seat, "seats": seats, "form": form}
    return render(request, "battles/orders.html", context)
