"""The list of a GM's tools. Players reach it too, and what they send goes to the others for consent."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.access import MemberViewer, battle_to_join, battle_to_play
from battles.forms.powers import NotesForm
from battles.policy import consent
from battles.services import rooms
from pbpsite.rules import engine
from pbpsite.rules.catalog import gifts
from pbpsite.rules.corrections import flow
from pbpsite.rules.offers import Offer
from pbpsite.web.refusals import posted


@require_safe
@never_cache
def tools(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    general: dict[str, list[tuple[Offer, str]]] = {}
    personal: dict[str, list[tuple[Offer, str]]] = {}
    urgent: dict[str, list[tuple[Offer, str]]] = {}
    for offer in powers_of(viewer):
        if offer.urgent:
            listed = urgent.setdefault(offer.group, [])
        elif fighter := offer.fixed.get("fighter"):
            listed = personal.setdefault(fighter, [])
        else:
            listed = general.setdefault(offer.group or "Rules", [])
        listed.append((offer, urlencode({"do": offer.id})))
    context = {
        "urgent": urgent.items(),
        "flow": general.pop(flow.GROUP, []),
        "general": general.items(),
        "personal": sorted(
            ((name, name in viewer.state.waiting, offers) for name, offers in personal.items()),
            key=lambda row: not row[1],
        ),
        "giftable": giftable(viewer),
        "own": [fighter.name for fighter in viewer.fighters],
        "needs_gm": viewer.state.needs_gm or viewer.state.gm_alert,
    }
    return render(request, "battles/tools.html", tool_context(viewer) | context)


@never_cache
def private_notes(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    if not viewer.sees_hidden:
        raise PermissionDenied("These notes are for the GMs who run this battle.")
    form = NotesForm(posted(request), initial={"notes": viewer.notes})
    if form.is_valid():
        rooms.save_notes(viewer.battle, form.cleaned_data["notes"])
        messages.success(request, "The notes are saved.")
        return redirect(viewer.battle)
    context = {"battle": viewer.battle, "title": "GM's notes", "form": form}
    return render(request, "battles/form_page.html", context)


def powers_of(viewer: MemberViewer) -> list[Offer]:
    offered = engine.offers(viewer.battle.system, viewer.state, None)
    return [offer for offer in offered if set(offer.about).isdisjoint(viewer.hidden)]


def giftable(viewer: MemberViewer) -> list[str]:
    able = (each.name for each in viewer.state.fighters if gifts.may_receive(viewer.state, each))
    return [name for name in able if name not in viewer.hidden]


def tool_context(viewer: MemberViewer) -> dict[str, Any]:
    asked = [] if viewer.is_referee else consent.still_needed(viewer.roster, [viewer.member.pk])
    return {"battle": viewer.battle, "viewer": viewer, "asked": asked}
