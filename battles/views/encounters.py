"""Saved encounters: a GM prepares and opens them, and players fight those that are published."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.forms.encounters import EncounterForm
from battles.forms.joining import FighterForm, JoinForm, PickerForm
from battles.models import Encounter, EncounterNpc
from battles.rolls.services.streams import current_stream, nonce_from
from battles.services import encounters, lobby
from battles.services.log.entry_context import EntryContext
from pbpsite.communities.access import as_gm, as_member
from pbpsite.communities.models import Member
from pbpsite.rules.inputs.summaries import in_words
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


@require_safe
@never_cache
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    found = Encounter.objects.open_to(as_member(request, slug)).select_related("community").defer("notes")
    return render(request, "battles/encounters/list.html", {"encounters": found})


@never_cache
def edit(request: HttpRequest, slug: str, encounter_id: str = "") -> HttpResponse:
    gm = as_gm(request, slug)
    encounter = found_for(gm, encounter_id) if encounter_id else Encounter(community=gm.community, author=gm)
    form = EncounterForm(encounter, posted(request))
    if form.is_valid():
        with refusals_on(form):
            encounters.save(encounter, form.terms(""), form.values["description"], form.values["notes"])
            return redirect(encounter)
    context = {"encounter": encounter, "form": form}
    return render(request, "battles/encounters/edit.html", context)


@never_cache
def page(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    member = as_member(request, slug)
    encounter, form = found_for(member, encounter_id), FighterForm(member, posted(request))
    if form.is_valid() and request.GET.get("terms") not in (None, encounter.terms_code):
        form.add_error(None, lobby.TERMS_CHANGED)
    if form.is_valid():
        character, alone = form.cleaned_data["character"], "party" not in request.POST
        with refusals_on(form):
            entry_context = EntryContext(member, nonce=nonce_from(request.POST))
            return redirect(
                encounters.fight(encounter, character, entry_context, timezone.now(), alone=alone)
            )
    return _page(request, member, encounter, form, None)


@require_POST
def add_npc(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    gm = as_gm(request, slug)
    encounter = found_for(gm, encounter_id)
    form = _npc_context(request, encounter, request.POST)["npc_form"]
    if form and form.is_valid():
        with refusals_on(form):
            encounters.add_npc(encounter, form.pick())
            return redirect(encounter)
    return _page(request, gm, encounter, FighterForm(gm, None), form)


@require_POST
def remove_npc(request: HttpRequest, slug: str, encounter_id: str, npc_id: int) -> HttpResponse:
    encounter = found_for(as_gm(request, slug), encounter_id)
    encounters.remove_npc(encounter, npc_id)
    return redirect(encounter)


@require_POST
def publish(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    gm = as_gm(request, slug)
    encounter = found_for(gm, encounter_id)
    with refusals_as_messages(request):
        encounters.publish(encounter, gm, published="withdraw" not in request.POST)
    return redirect(encounter)


@require_POST
def open_battle(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    gm = as_gm(request, slug)
    encounter = found_for(gm, encounter_id)
    with refusals_as_messages(request):
        return redirect(encounters.open_battle(encounter, gm, timezone.now()))
    return redirect(encounter)


@require_POST
def delete(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    encounter = found_for(as_gm(request, slug), encounter_id)
    encounters.delete(encounter)
    messages.success(request, f"{encounter.title} is deleted.")
    return redirect("battles:encounters", slug)


def found_for(member: Member, encounter_id: str) -> Encounter:
    return get_object_or_404(Encounter.objects.open_to(member).select_related("community"), pk=encounter_id)


def _page(
    request: HttpRequest, member: Member, encounter: Encounter, form: FighterForm, npc_form: JoinForm | None
) -> HttpResponse:
    context = {
        "encounter": encounter,
        "terms": encounter.as_battle(),
        "form": form,
        "stream": current_stream(member),
    }
    if not member.is_gm:
        return render(request, "battles/encounters/fight.html", context)
    npcs = encounter.npcs.select_related("character").order_by("side", "pk")
    context |= _npc_context(request, encounter, None) | ({"npc_form": npc_form} if npc_form else {})
    context["npcs"] = [(npc, _place_of(npc)) for npc in npcs]
    return render(request, "battles/encounters/prepare.html", context)


def _npc_context(request: HttpRequest, encounter: Encounter, data: QueryDict | None) -> dict[str, Any]:
    bestiary = encounter.community.characters.ready_to_fight().filter(npc=True)
    chosen = bestiary.filter(pk=request.GET.get("character", "")).first()
    character = chosen or bestiary.first()
    form = character and JoinForm(encounters.roster_of(encounter), character, data if chosen else None, None)
    picker = PickerForm("From the bestiary", {each.pk: each.name for each in bestiary}, character)
    return {"picker": picker, "npc_form": form}


def _place_of(npc: EncounterNpc) -> str:
    asked = npc.encounter.as_battle().joining_fields(npc.character.current.sheet, npc=True)
    return in_words({key: asked[key] for key in asked if npc.options.get(key)}, npc.options)
