"""The form for each of a GM's tools."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from battles.access import MemberViewer, battle_to_play
from battles.forms.powers import TIMING, VERDICT, ReasonedEditForm, ReasonedForm, hours_in
from battles.forms.ticket import Ticket
from battles.models import Proposal, gm_actions
from battles.policy import freshness
from battles.presenters.visible_entries import visible
from battles.rolls.services.streams import current_stream
from battles.services.gm import powers
from battles.views.gm.tools import giftable, powers_of, tool_context
from battles.views.room import fragments
from battles.views.room.actions import ASKED
from characters.kit_fields import EntryChoice, row_fields
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Fields, Values
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted, refusals_on

UNDO_CHOICES = 30


@never_cache
def power(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    offer = next((each for each in powers_of(viewer) if each.id == request.GET.get("do")), None)
    if offer is None or offer.why_not:
        return _no_longer(request, viewer, offer.why_not if offer else "That power is no longer available.")

    def gm_action(values: Values) -> gm_actions.GmAction:
        return gm_actions.Power(Command(None, offer.key, stored.plain(values) | dict(offer.fixed)))

    subject = fragments.subject_context(viewer, offer.fixed.get("fighter"))
    return _action_page(
        request,
        viewer,
        offer.title,
        offer.fields,
        gm_action,
        dict(offer.suggested),
        hint=offer.hint,
        **subject,
    )


@never_cache
def give(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, name = battle_to_play(request, battle_id), request.GET.get("to", "")
    if name not in giftable(viewer):
        return _no_longer(request, viewer, "That fighter cannot be given anything now.")
    listed = viewer.battle.community.catalog.listed_for(viewer.member).only("community", "name", "withheld")
    entries = {entry.pk: entry.name for entry in listed}
    if not entries:
        return _no_longer(request, viewer, "The catalog is empty. Add the entry there first.")

    def gm_action(values: Values) -> gm_actions.GmAction:
        return gm_actions.Give(name, values["entry"], values["quantity"])

    hint = "For this battle only: their sheet does not gain it. The number matters only for consumables."
    subject = fragments.subject_context(viewer, name)
    title = f"{name}: Give from the catalog"
    return _action_page(
        request, viewer, title, row_fields(EntryChoice("Entry", entries)), gm_action, hint=hint, **subject
    )


@never_cache
def undo(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    in_force = viewer.battle.entries.to_read().in_force().newest_first()
    entries = in_force[:UNDO_CHOICES]
    if (wanted := number_in(request.GET.get("to", ""))) is not None:
        entries = in_force.filter(number__gte=wanted).reverse()[:2]
    shown = visible(sorted(entries, key=lambda entry: -entry.number), viewer.hidden)
    options = {str(kept.entry.number): first_undone.headline for first_undone, kept in pairwise(shown)}
    if not options:
        return _no_longer(request, viewer, "There is nothing to undo.")
    fields = {"to": Choice("Undo this entry and all after it", options, default=next(iter(options)))}
    hint = "Pools, effects, cooldowns and the turn come back exactly. Later rolls stay visible, as void."
    return _action_page(
        request, viewer, "Undo", fields, lambda values: gm_actions.Undo(int(values["to"])), hint=hint
    )


@never_cache
def hand_over(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    gms = viewer.battle.community.members.gms().named()
    if [each.pk for each in gms] == [viewer.battle.gm_id] and all(
        seat.is_played for seat in viewer.roster.seats
    ):
        return _no_longer(request, viewer, "There is no other GM. An owner can make one, under Members.")
    fields = {"gm": Choice("GM", {str(each.pk): each.name for each in gms})}
    hint = "They decide requests and disputes, and play the NPCs."
    return _action_page(
        request,
        viewer,
        "Hand to a GM",
        fields,
        lambda values: gm_actions.HandOver(int(values["gm"])),
        hint=hint,
    )


@never_cache
def timing(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)

    def gm_action(values: Values) -> gm_actions.GmAction:
        return gm_actions.Timing(hours_in(values), values["at_deadline"])

    current = {name: getattr(viewer.battle, name) for name in TIMING}
    return _action_page(
        request, viewer, "Set deadlines", TIMING, gm_action, initial=current, kind=ReasonedEditForm
    )


@never_cache
def reveal(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    if not viewer.sees_hidden:
        raise PermissionDenied("Only a GM who can see the hidden stats can reveal them.")
    if not viewer.battle.hidden:
        return _no_longer(request, viewer, "Nobody's stats are hidden.")
    hint = "Everyone can then read the whole log, and check every part of its export."
    return _action_page(
        request, viewer, "Reveal all hidden stats", {}, lambda _: gm_actions.RevealAll(), hint=hint
    )


@never_cache
def verdict(request: HttpRequest, battle_id: str, dispute_id: int) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    dispute = get_object_or_404(viewer.battle.disputes, pk=dispute_id)

    def gm_action(values: Values) -> gm_actions.GmAction:
        return gm_actions.Verdict(dispute.pk, values["verdict"] == "uphold", values["undo"])

    hint = f"{dispute.author.name} disputes {dispute.entry}: {dispute.reason}"
    shown = visible([dispute.entry], viewer.hidden)
    return _action_page(request, viewer, "Decide the dispute", VERDICT, gm_action, hint=hint, log=shown)


def _action_page(
    request: HttpRequest,
    viewer: MemberViewer,
    title: str,
    fields: Fields,
    gm_action: Callable[[Values], gm_actions.GmAction],
    initial: Values | None = None,
    kind: type[ReasonedForm] = ReasonedForm,
    **context: Any,
) -> HttpResponse:
    form, ticket = kind(fields, posted(request), initial), Ticket.fresh(viewer.battle)
    if form.is_valid():
        sent = Ticket.sent(request.POST)
        entry_context = sent.entry_context(viewer.member, form.cleaned_data["why"])
        with refusals_on(form):
            done = powers.use(
                viewer.battle, gm_action(form.values), sent.based_on, entry_context, timezone.now()
            )
            if isinstance(done, Proposal):
                messages.info(request, ASKED)
            return redirect(viewer.battle)
    elif form.is_bound:
        ticket = Ticket.sent(request.POST)
    context |= {"title": title, "form": form, "ticket": ticket, "stream": current_stream(viewer.member)}
    return render(request, "battles/gm_action.html", tool_context(viewer) | context)


def _no_longer(request: HttpRequest, viewer: MemberViewer, why: str) -> HttpResponse:
    """Often the form's own first sending is what took the power away, and then all is well."""
    sent = Ticket.sent(request.POST) if request.method == "POST" else None
    if not (sent and freshness.already_made(viewer.battle, sent.based_on, viewer.member, sent.key)):
        messages.error(request, why)
    return redirect(viewer.battle)
