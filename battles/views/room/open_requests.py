"""Answering requests, disputing a move and giving more time."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.access import Viewer, battle_to_join, battle_to_play
from battles.forms.powers import ReasonedForm, TurnDownForm
from battles.policy import consent
from battles.presenters.visible_entries import visible
from battles.rolls.services.streams import nonce_from
from battles.services import deadlines
from battles.services.gm import disputes, powers
from battles.services.log.entry_context import EntryContext
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


def open_to(viewer: Viewer) -> dict[str, Any]:
    """What is being asked of this reader, or by them."""
    battle, member = viewer.battle, viewer.member
    if member is None or not (battle.has_open_requests or battle.deadline_hours):
        return {}
    roster, involved = viewer.roster, viewer.may_propose
    proposals = [each for each in battle.proposals.open() if involved or each.author_id == member.pk]
    waits = battle.waits.exclude(due_at=None).select_related("member__user") if involved else []
    return {
        "proposals": [
            {
                "proposal": each,
                "details": "" if each.about in viewer.hidden else each.details,
                "asked": consent.still_needed(roster, each.agreed, each.read_gm_action()),
                "goes_ahead_at": consent.goes_ahead_at(roster, each),
                "turn_down_form": TurnDownForm(auto_id=f"request-{each.pk}-%s"),
                "may_answer": powers.may_answer(roster, each, member),
            }
            for each in proposals
        ],
        "now": timezone.now(),
        "disputes": battle.disputes.open() if involved else [],
        "decides": viewer.is_referee or not roster.referee,
        "extendable": [wait for wait in waits if deadlines.may_extend(roster, member, wait)],
    }


@require_POST
def agree(request: HttpRequest, battle_id: str, proposal_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        entry_context = EntryContext(viewer.member, nonce=nonce_from(request.POST))
        powers.agree(viewer.battle, proposal_id, entry_context, timezone.now())
    return redirect(viewer.battle)


@require_POST
def turn_down(request: HttpRequest, battle_id: str, proposal_id: int) -> HttpResponse:
    viewer = battle_to_join(request, battle_id, started=True)
    form = TurnDownForm(request.POST)
    if not form.is_valid():
        context = {"battle": viewer.battle, "title": "Do not agree", "button": "Send", "form": form}
        return render(request, "battles/form_page.html", context)
    with refusals_as_messages(request):
        powers.turn_down(viewer.battle, proposal_id, viewer.member, timezone.now(), form.cleaned_data["why"])
    return redirect(viewer.battle)


@never_cache
def dispute(request: HttpRequest, battle_id: str, number: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    entry = get_object_or_404(viewer.battle.entries.to_read(), number=number)
    form = ReasonedForm({}, posted(request))
    if form.is_valid():
        with refusals_on(form):
            entry_context = EntryContext(viewer.member, reason=form.cleaned_data["why"])
            disputes.dispute(viewer.battle, number, entry_context, timezone.now())
            return redirect(viewer.battle)
    context = {
        "battle": viewer.battle,
        "title": "Dispute this move",
        "hint": "It goes on the record, and is upheld or rejected by the GM or by all sides together.",
        "log": visible([entry], viewer.hidden),
        "form": form,
    }
    return render(request, "battles/gm_action.html", context)


@require_POST
def withdraw(request: HttpRequest, battle_id: str, dispute_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        disputes.withdraw(viewer.battle, dispute_id, viewer.member, timezone.now())
    return redirect(viewer.battle)


@require_POST
def extend(request: HttpRequest, battle_id: str, wait_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        deadlines.extend(viewer.battle, viewer.member, wait_id, request.POST.get("due", ""), timezone.now())
    return redirect(viewer.battle)
