"""Standing orders and NPCs' tactics, in one battle or for all that are to come."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from battles.access import battle_to_join, battle_to_play
from battles.forms.instructions import NPC_PLAY, TACTICS
from battles.policy import npcs
from battles.services.automatic import instructions
from characters.access import character_to_play
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.tactics.choosing import Tactics
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.refusals import posted


@never_cache
def orders(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    battle, seats = viewer.battle, viewer.roster.seats_of(viewer.member)
    seat = viewer.own_seat(request.GET.get("as"), "see or set their standing orders")
    in_force = stored.plain(npcs.orders_in_force(battle, seat, viewer.state))
    form = DeclaredEditForm(fields_of(battle.system.Orders), posted(request), in_force)
    if "usual" in request.POST or form.is_valid():
        values = battle.system.usual_orders(viewer.state.settings) if "usual" in request.POST else form.values
        for each in seats if "all" in request.POST else [seat]:
            instructions.set_orders(battle, viewer.member, each.name, stored.plain(values), timezone.now())
        messages.success(request, "The standing orders are saved.")
        return redirect(battle)
    context = {"battle": battle, "seat": seat, "seats": seats, "form": form}
    return render(request, "battles/orders.html", context)


@never_cache
def tactics(request: HttpRequest, battle_id: str) -> HttpResponse:
    """With `as`, one NPC's. Without, how the battle's NPCs are played."""
    viewer, now = battle_to_join(request, battle_id), timezone.now()
    battle, member, seats = viewer.battle, viewer.member, npcs.run_by(viewer.roster, viewer.member)
    if not seats:
        raise PermissionDenied("Only the GM who runs this battle's NPCs can see or set their tactics.")
    seat = next((each for each in seats if request.GET.get("as") == each.name), None)
    if seat:
        form = DeclaredEditForm(TACTICS, posted(request), seat.tactics | {"play": seat.npc_play})
    else:
        form = DeclaredEditForm({"play": NPC_PLAY}, posted(request), {"play": battle.npc_play})
    if form.is_valid():
        chosen = dict(form.values)
        play = chosen.pop("play") or ""
        if seat:
            names = [each.name for each in seats] if "all" in request.POST else [seat.name]
            instructions.set_tactics(battle, member, names, play, chosen, now)
        else:
            instructions.set_npc_play(battle, member, play, now)
        messages.success(request, "The tactics are saved.")
        return redirect(battle)
    context = {"battle": battle, "seat": seat, "seats": seats, "form": form}
    return render(request, "battles/tactics.html", context)


@never_cache
def of_character(request: HttpRequest, pk: str) -> HttpResponse:
    character, _ = character_to_play(request, pk)
    name, struct = ("tactics", Tactics) if character.npc else ("orders", character.system.Orders)
    form = DeclaredEditForm(fields_of(struct), posted(request), getattr(character, name))
    if form.is_valid():
        instructions.remember(character, **{name: form.values})
        messages.success(request, f"Saved, for the battles that {character.name} joins from now on.")
        return redirect(character)
    context = {"character": character, "form": form, "tab": "characters"}
    return render(request, "battles/character_orders.html", context)
