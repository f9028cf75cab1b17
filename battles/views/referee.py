"""A GM's tools. Players reach the same pages, and what they send goes to the others for consent."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles import deeds, freshness
from battles.access import MemberViewer, battle_to_play
from battles.forms.powers import TIMING, VERDICT, ReasonedForm, hours_in
from battles.forms.ticket import Ticket
from battles.models import Proposal
from battles.rolls.services.streams import current_stream
from battles.services import powers
from battles.views import fragments
from battles.views.actions import ASKED
from characters import kit
from pbpsite.communities.ids import number_in
from pbpsite.communities.views.refusals import posted, refusals_on
from pbpsite.rules import engine, stored
from pbpsite.rules.catalog import gifts
from pbpsite.rules.commands import Command
from pbpsite.rules.fields import Choice, Fields, Values
from pbpsite.rules.offers import Offer

UNDO_CHOICES = 30


@require_safe
@never_cache
def tools(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    general: dict[str, list[tuple[Offer, str]]] = {}
    personal: dict[str, list[tuple[Offer, str]]] = {}
    urgent: dict[str, list[tuple[Offer, str]]] = {}
    for offer in _powers(viewer):
        if offer.urgent:
            listed = urgent.setdefault(offer.group, [])
        elif fighter := offer.fixed.get("fighter"):
            listed = personal.setdefault(fighter, [])
        else:
            listed = general.setdefault(offer.group or "Rules", [])
        listed.append((offer, urlencode({"do": offer.id})))
    context = {
        "urgent": urgent.items(),
        "general": general.items(),
        "personal": [(name, name in viewer.state.waiting, offers) for name, offers in personal.items()],
        "receivers": _receivers(viewer),
        "needs_gm": viewer.state.needs_gm or viewer.state.gm_alert,
    }
    return render(request, "battles/tools.html", _context(viewer) | context)


@never_cache
def power(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    offer = next((each for each in _powers(viewer) if each.id == request.GET.get("do")), None)
    if offer is None or offer.why_not:
        return _no_longer(request, viewer, offer.why_not if offer else "That power is no longer available.")

    def deed(values: Values) -> deeds.Deed:
        return deeds.Power(Command(None, offer.key, stored.plain(values) | dict(offer.fixed)))

    title = ": ".join(filter(None, [offer.fixed.get("fighter"), offer.label]))
    cards = fragments.cards_of(viewer, offer.fixed.get("fighter"))
    return _deed_page(
        request, viewer, title, offer.fields, deed, dict(offer.suggested), hint=offer.hint, cards=cards
    )


@never_cache
def give(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, name = battle_to_play(request, battle_id), request.GET.get("to", "")
    if name not in _receivers(viewer):
        return _no_longer(request, viewer, "That fighter cannot be given anything now.")
    entries = dict(viewer.battle.community.catalog.listed_for(viewer.member).values_list("pk", "name"))
    if not entries:
        return _no_longer(request, viewer, "The catalog is empty. Add the entry there first.")

    def deed(values: Values) -> deeds.Deed:
        return deeds.Give(name, values["entry"], values["quantity"])

    hint = "For this battle only: their sheet does not gain it. The number matters only for consumables."
    cards = fragments.cards_of(viewer, name)
    title = f"{name}: Give from the catalog"
    return _deed_page(request, viewer, title, kit.row_fields(entries), deed, hint=hint, cards=cards)


@never_cache
def undo(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    in_force = viewer.battle.entries.to_read().in_force().newest_first()
    entries = in_force[:UNDO_CHOICES]
    if (wanted := number_in(request.GET.get("to", ""))) is not None:
        entries = in_force.filter(number__gte=wanted).reverse()[:2]
    told = fragments.told(sorted(entries, key=lambda entry: -entry.number), viewer.hidden)
    options = {str(kept.entry.number): first_undone.headline for first_undone, kept in pairwise(told)}
    if not options:
        return _no_longer(request, viewer, "There is nothing to undo.")
    fields = {"to": Choice("Undo this entry and all after it", options, default=next(iter(options)))}
    hint = "Pools, effects, cooldowns and the turn come back exactly. Later rolls stay visible, as void."
    return _deed_page(
        request, viewer, "Undo", fields, lambda values: deeds.Undo(int(values["to"])), hint=hint
    )


@never_cache
def hand_over(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    gms = viewer.battle.community.members.gms().named()
    fields = {"gm": Choice("GM", {str(each.pk): each.name for each in gms})}
    hint = "They decide requests and challenges, and play the NPCs."
    return _deed_page(
        request, viewer, "Hand to a GM", fields, lambda values: deeds.HandOver(int(values["gm"])), hint=hint
    )


@never_cache
def timing(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)

    def deed(values: Values) -> deeds.Deed:
        return deeds.Timing(hours_in(values), values["at_deadline"])

    current = {name: getattr(viewer.battle, name) for name in TIMING}
    return _deed_page(request, viewer, "Set deadlines", TIMING, deed, initial=current)


@never_cache
def verdict(request: HttpRequest, battle_id: str, dispute_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    dispute = get_object_or_404(viewer.battle.disputes, pk=dispute_id)

    def deed(values: Values) -> deeds.Deed:
        return deeds.Verdict(dispute.pk, values["verdict"] == "uphold", values["undo"])

    hint = f"{dispute.author.name} challenges {dispute.entry}: {dispute.reason}"
    shown = fragments.told([dispute.entry], viewer.hidden)
    return _deed_page(request, viewer, "Decide the challenge", VERDICT, deed, hint=hint, log=shown)


def _powers(viewer: MemberViewer) -> list[Offer]:
    offered = engine.offers(viewer.battle.system, viewer.state, None)
    return [offer for offer in offered if offer.fixed.get("fighter") not in viewer.hidden]


def _receivers(viewer: MemberViewer) -> list[str]:
    able = (each.name for each in viewer.state.fighters if gifts.may_receive(viewer.state, each))
    return [name for name in able if name not in viewer.hidden]


def _deed_page(
    request: HttpRequest,
    viewer: MemberViewer,
    title: str,
    fields: Fields,
    deed: Callable[[Values], deeds.Deed],
    initial: Values | None = None,
    **context: Any,
) -> HttpResponse:
    form, ticket = ReasonedForm(fields, posted(request), initial), Ticket.fresh(viewer.battle)
    if form.is_valid():
        sent = Ticket.sent(request.POST)
        occasion = sent.occasion(viewer.member, form.cleaned_data["why"])
        with refusals_on(form):
            done = powers.use(viewer.battle, deed(form.values), sent.based_on, occasion, timezone.now())
            if isinstance(done, Proposal):
                messages.info(request, ASKED)
            return redirect(viewer.battle)
    elif form.is_bound:
        ticket = Ticket.sent(request.POST)
    context |= {"title": title, "form": form, "ticket": ticket, "stream": current_stream(viewer.member)}
    return render(request, "battles/deed.html", _context(viewer) | context)


def _no_longer(request: HttpRequest, viewer: MemberViewer, why: str) -> HttpResponse:
    """Often the form's own first sending is what took the power away, and then all is well."""
    sent = Ticket.sent(request.POST) if request.method == "POST" else None
    if not (sent and freshness.already_made(viewer.battle, sent.based_on, viewer.member, sent.key)):
        messages.error(request, why)
    return redirect(viewer.battle)


def _context(viewer: MemberViewer) -> dict[str, Any]:
    asked = [] if viewer.is_referee else viewer.cast.must_agree([viewer.member.pk])
    return {"battle": viewer.battle, "viewer": viewer, "asked": asked, "tab": "battles"}
