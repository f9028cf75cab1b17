"""Sending a move from the room, and the questions that its form asks on the way."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from battles.access import MemberViewer, battle_to_play
from battles.forms.ticket import Ticket
from battles.models import Proposal, gm_actions
from battles.policy import freshness
from battles.presenters import forecast
from battles.services import moves
from battles.services.gm import powers
from battles.views.room import page
from battles.views.room.panel import Panel
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.limits import ODDS

ASKED = "Your request is waiting to be agreed."


@safe_to_repeat  # its key is saved with the move, in one transaction
@require_POST
def act(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, ticket = battle_to_play(request, battle_id), Ticket.sent(request.POST)
    if freshness.already_made(viewer.battle, ticket.based_on, viewer.member, ticket.key):
        return redirect(viewer.battle)
    panel = _panel(request, viewer)
    offer = panel.asked_for
    if offer is None or offer.why_not:
        if request.headers.get("HX-Target") == "forecast":
            return HttpResponse(status=204)  # the panel is about to be replaced
        stale = freshness.is_stale(viewer.battle, ticket.based_on, panel.fighter)
        panel.notice = offer.why_not if offer and not stale else str(freshness.Stale())
        return page.page(request, viewer, panel, status=409)
    panel.form = form = panel.form_for(offer, request.POST)
    if not form.is_valid():
        panel.ticket = ticket
        return _unfinished(request, viewer, panel, form)
    try:
        _play(request, viewer, panel, offer, form, ticket)
    except Refusal as refusal:
        return _refused(request, battle_id, form, refusal)
    if request.headers.get("HX-Target") != "room":
        return redirect(viewer.battle)
    viewer = battle_to_play(request, battle_id)  # a redirect would cost a second round trip
    return page.page(request, viewer, Panel.chosen(viewer, QueryDict()), untouched=True)


@safe_to_repeat
@require_POST
def refresh(request: HttpRequest, battle_id: str) -> HttpResponse:
    """The battle has changed. A form that is still good is left alone; any other keeps what was typed."""
    viewer = battle_to_play(request, battle_id)
    panel = Panel.chosen(viewer, request.GET)
    if panel and panel.offer and panel.offer is panel.asked_for:
        if not freshness.is_stale(viewer.battle, Ticket.sent(request.POST).based_on, panel.fighter):
            return HttpResponse(status=204)
        typed = panel.form_for(panel.offer, request.POST).typed | {"why": request.POST.get("why")}
        panel.form = panel.form_for(panel.offer, initial=typed)
    else:
        panel = Panel.chosen(viewer, QueryDict())
    return page.page(request, viewer, panel)


@require_safe
def odds(request: HttpRequest, battle_id: str) -> HttpResponse:
    """The odds of every offered attack. The room asks after it has loaded, so they never hold it up."""
    viewer = battle_to_play(request, battle_id)
    panel = _panel(request, viewer)
    if request.GET.get("at", str(viewer.battle.head)) != str(viewer.battle.head):
        return HttpResponse(status=204)  # they would land beside other actions
    ODDS.hit(viewer.member.pk, timezone.now())
    context = {"panel": panel, "slots": forecast.of_attacks(viewer, panel.attacks)}
    return render(request, "battles/room/odds.html", context)


def _panel(request: HttpRequest, viewer: MemberViewer) -> Panel:
    panel = Panel.chosen(viewer, request.GET)
    if panel is None:
        raise PermissionDenied("You play nobody in this battle.")
    if panel.fighter.name != request.GET.get("as"):
        panel.asked_for = None  # never play one fighter's form for another
    return panel


def _play(
    request: HttpRequest, viewer: MemberViewer, panel: Panel, offer: Offer, form: DeclaredForm, ticket: Ticket
) -> None:
    command, now = panel.command(offer, form.values), timezone.now()
    entry_context = ticket.entry_context(viewer.member, form.cleaned_data.get("why", ""))
    if not panel.for_another:
        moves.act(viewer, command, ticket.based_on, entry_context, now)
        return
    done = powers.use(viewer.battle, gm_actions.Power(command), ticket.based_on, entry_context, now)
    if isinstance(done, Proposal):
        messages.info(request, ASKED)


def _unfinished(request: HttpRequest, viewer: MemberViewer, panel: Panel, form: DeclaredForm) -> HttpResponse:
    if form.previewing:
        if panel.offer and not form.problems:
            ODDS.hit(viewer.member.pk, timezone.now())
            panel.forecast = forecast.of_command(viewer, panel.command(panel.offer, form.values))
        if request.headers.get("HX-Target") == "forecast":
            return render(request, "battles/room/preview.html", {"panel": panel})
    return page.page(request, viewer, panel, status=200 if form.previewing or form.reshaping else 422)


def _refused(request: HttpRequest, battle_id: str, form: DeclaredForm, refusal: Refusal) -> HttpResponse:
    """Loaded again, because the refusal may be that someone else has just moved."""
    viewer = battle_to_play(request, battle_id)
    panel = _panel(request, viewer)
    if panel.offer and panel.offer is panel.asked_for:
        form.refuse(refusal)
        panel.form = form
    else:
        panel.notice = str(refusal)
    return page.page(request, viewer, panel, status=409)
