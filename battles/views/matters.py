"""Answering requests, challenging a move and giving more time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.access import battle_to_join, battle_to_play
from battles.forms.powers import ReasonedForm
from battles.rolls.nonces import nonce_from
from battles.services import deadlines, powers
from battles.services.ledger import Occasion
from battles.views import fragments
from pbpsite.communities.views.refusals import posted, refusals_as_messages, refusals_on


@require_POST
def agree(request: HttpRequest, battle_id: str, proposal_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        occasion = Occasion(viewer.member, nonce=nonce_from(request.POST))
        powers.agree(viewer.battle, proposal_id, occasion, timezone.now())
    return redirect(viewer.battle)


@require_POST
def turn_down(request: HttpRequest, battle_id: str, proposal_id: int) -> HttpResponse:
    viewer = battle_to_join(request, battle_id, started=True)
    with refusals_as_messages(request):
        powers.turn_down(viewer.battle, proposal_id, viewer.member, timezone.now())
    return redirect(viewer.battle)


@never_cache
def dispute(request: HttpRequest, battle_id: str, number: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    entry = get_object_or_404(viewer.battle.entries.to_read(), number=number)
    form = ReasonedForm({}, posted(request))
    if form.is_valid():
        with refusals_on(form):
            occasion = Occasion(viewer.member, reason=form.cleaned_data["why"])
            powers.dispute(viewer.battle, number, occasion, timezone.now())
            return redirect(viewer.battle)
    context = {
        "battle": viewer.battle,
        "tab": "battles",
        "title": "Challenge this move",
        "hint": "It goes on the record, and is upheld or rejected by the GM or by all sides together.",
        "log": fragments.told([entry], viewer.hidden),
        "form": form,
    }
    return render(request, "battles/deed.html", context)


@require_POST
def extend(request: HttpRequest, battle_id: str, wait_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        deadlines.extend(viewer.battle, viewer.member, wait_id, request.POST.get("due", ""), timezone.now())
    return redirect(viewer.battle)
