"""Who would win: a lobby's line-up, or a saved encounter against a party."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec import structs

from battles.access import Viewer, battle_to_join
from battles.forms.encounters import PartyForm
from battles.models import Battle
from battles.services import encounters
from battles.services.seats import Pick
from battles.views.encounters import found_for
from characters.paging import by_name
from characters.services import fighting
from pbpsite.communities.access import as_gm
from pbpsite.communities.ids import new_id
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Entrant
from pbpsite.rules.joining import entrants
from pbpsite.rules.problems import Refusal
from pbpsite.rules.tactics import simulation
from pbpsite.rules.tactics.choosing import USUAL, Tactics
from pbpsite.rulesets import simulations
from pbpsite.web.forms.once import safe_to_repeat

LineUp = list[tuple[Entrant, Tactics]]


def may_see(viewer: Viewer) -> bool:
    """Even a chance of winning would tell of hidden stats."""
    entering = (seat.read_entrant() for seat in viewer.battle.seats.filter(npc=True))
    return viewer.sees_hidden or not (viewer.battle.hidden or any(each.hidden for each in entering))


@safe_to_repeat
@require_POST
def of_lobby(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    battle = viewer.battle
    if not may_see(viewer):
        raise PermissionDenied("Some fighters' stats are hidden, so only a GM can see who would win.")
    # An NPC's own tactics are the GM's secret.
    line_up = [
        (seat.read_entrant(), seat.read_tactics() if seat.npc and viewer.sees_hidden else USUAL)
        for seat in battle.seats.all()
    ]
    return _carry_on(request, battle, lambda: line_up, {"subject": battle})


@safe_to_repeat
@never_cache
def of_encounter(request: HttpRequest, slug: str, encounter_id: str) -> HttpResponse:
    encounter = found_for(as_gm(request, slug), encounter_id)
    able = encounter.community.characters.ready_to_fight().players()
    ticked = request.GET.getlist("party")
    party = list(able.filter(pk__in=ticked))
    page = by_name(request, able)
    form = PartyForm([*party, *page.items], request.GET if ticked else None)
    context = {"subject": encounter, "party_form": form, "page": page}

    def line_up() -> LineUp:
        picks = [Pick(each, encounters.side_against(encounter, each)) for each in party]
        return _entered([*picks, *encounters.picks_of(encounter)])

    if not form.is_valid():
        return render(request, "battles/simulation.html", context | {"tab": "battles"})
    return _carry_on(request, encounter.as_battle(), line_up, context)


def _entered(picks: list[Pick]) -> LineUp:
    line_up: LineUp = []
    for pick in picks:
        entrant = structs.replace(fighting.as_entrant(pick.character), side=pick.side, options=pick.options)
        for _ in range(pick.copies):
            taken = (each.name for each, _ in line_up)
            name = entrants.name_apart_from(taken, pick.title, numbered=pick.copies > 1)
            line_up.append(
                (structs.replace(entrant, name=name), stored.typed(pick.character.tactics, Tactics))
            )
    return line_up


def _carry_on(
    request: HttpRequest, battle: Battle, line_up: Callable[[], LineUp], context: dict[str, Any]
) -> HttpResponse:
    context |= {"address": request.get_full_path()}
    try:
        fighters = line_up()
        tactics = {entrant.name: own for entrant, own in fighters}
        context["progress"] = simulations.carry_on(
            request,
            battle.system,
            stored.dumps([battle.same_rules, battle.settings, fighters]),
            lambda: simulation.of_line_up(
                battle.system,
                battle.settings,
                [each for each, _ in fighters],
                simulations.BATTLES,
                new_id(),
                tactics,
            ),
        )
    except Refusal as refusal:
        context["refusal"] = refusal
    in_part = request.headers.get("HX-Target") == "simulation"
    return render(request, "rulesets/simulation.html" if in_part else "battles/simulation.html", context)
