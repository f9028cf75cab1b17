"""Turns that are yet to come: a move left in advance, and the NPCs' round."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.access import battle_to_play
from battles.forms.instructions import LeftMoveForm
from battles.forms.ticket import Ticket
from battles.policy import npcs
from battles.services.automatic import instructions
from pbpsite.rules.tactics import left_moves
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


@never_cache
def advance(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    battle, seats = viewer.battle, viewer.roster.seats_of(viewer.member)
    seat = viewer.own_seat(request.GET.get("as"), "see or leave their next move")
    if "take_back" in request.POST:
        with refusals_as_messages(request):
            instructions.take_back(battle, viewer.member, seat.name, timezone.now())
            messages.success(request, "The move is taken back.")
        return redirect(battle)
    kept, offers = (
        seat.read_kept_move(viewer.state),
        left_moves.offers(battle.system, viewer.state, seat.name),
    )
    left = kept.move if kept and kept.is_waiting else None
    offer = next((each for each in offers if each.id == request.GET.get("do")), None)
    data = posted(request) if offer else None  # never one action's answers for another
    if request.method == "POST" and not offer:
        messages.error(request, "That can no longer be left for your next turn, so nothing was saved.")
    likeliest = (each for each in offers if left and each.key == left.do and each.matches(left.args))
    offer = offer or next(likeliest, None) or max(offers, key=lambda each: each.attack, default=None)
    form = offer and LeftMoveForm(offer, data, left)
    if form and form.is_valid():
        ticket = Ticket.sent(request.POST)
        with refusals_on(form):
            entry_context = ticket.entry_context(viewer.member)
            instructions.leave_move(
                battle,
                seat.name,
                form.move(),
                ticket.based_on,
                entry_context,
                timezone.now(),
                for_copies="all" in request.POST,
            )
            return redirect(battle)
    context = {"seat": seat, "seats": seats, "offers": offers, "offer": offer, "form": form}
    context["copies"] = npcs.copies_of(viewer.roster, viewer.state, seat)
    context |= {"battle": battle, "ticket": Ticket.fresh(battle)}
    return render(request, "battles/advance.html", context)


@require_POST
def play_round(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, ticket = battle_to_play(request, battle_id), Ticket.sent(request.POST)
    target, entry_context = request.POST.get("target", ""), ticket.entry_context(viewer.member)
    with refusals_as_messages(request):
        instructions.play_round(viewer.battle, target, ticket.based_on, entry_context, timezone.now())
    return redirect(viewer.battle)


@require_POST
def carry_on(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, ticket = battle_to_play(request, battle_id), Ticket.sent(request.POST)
    with refusals_as_messages(request):
        instructions.carry_on(
            viewer.battle, ticket.based_on, ticket.entry_context(viewer.member), timezone.now()
        )
    return redirect(viewer.battle)
