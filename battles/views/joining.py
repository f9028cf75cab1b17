"""Bringing a character or an NPC into a battle, before it starts or as a latecomer."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from battles.access import MemberViewer, Viewer, battle_to_join
from battles.forms.joining import JoinForm, PickerForm
from battles.forms.ticket import Ticket
from battles.models import Proposal, gm_actions
from battles.rolls.services.streams import current_stream
from battles.services import lobby, seats
from battles.services.automatic import instructions
from battles.services.gm import powers
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.web.refusals import posted, refusals_on

MOST_TRIED = 30  # for a default that the terms admit. A bestiary can hold thousands


@never_cache
def join(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    context = join_context(viewer, viewer.member, request.GET.get("character"), posted(request))
    form = context["join_form"]
    if form and form.is_valid():
        with refusals_on(form):
            _enter(request, viewer, form)
            return redirect(viewer.battle)
    context |= {
        "battle": viewer.battle,
        "ticket": Ticket.fresh(viewer.battle),
        "stream": current_stream(viewer.member),
        "needs_consent": viewer.battle.started and not (viewer.is_referee and form and form.character.npc),
    }
    return render(request, "battles/join.html", context)


def join_context(
    viewer: Viewer, member: Member, chosen: str | None, data: QueryDict | None
) -> dict[str, Any]:
    seated = {seat.character_id for seat in viewer.roster.seats if not seat.npc}
    playable = viewer.battle.community.characters.ready_to_fight().played_by(member)
    candidates = playable.exclude(pk__in=seated).with_sheets().order_by("npc", "name")
    names = {
        pk: f"{name} (NPC)" if npc else name for pk, name, npc in candidates.values_list("pk", "name", "npc")
    }
    character = candidates.filter(pk=chosen).first() if chosen in names else None
    returning = seats.returning(viewer.battle, member)
    if character is None:
        character, data = returning[0].character if returning else _likeliest(viewer, candidates), None
    before = returning[0] if returning and returning[0].character == character else None
    return {
        "picker": PickerForm("Fighter", names, character) if len(names) > 1 else None,
        "join_form": character and JoinForm(viewer.roster, character, data, before),
        "companions": [pick.title for pick in returning[1:]] if before else [],
        "may_join": True,
        "is_seated": bool(viewer.roster.seats_of(member)),
        "challenged": viewer.battle.challenges.filter(member=member).exists(),
    }


def _likeliest(viewer: Viewer, candidates: QuerySet[Character]) -> Character | None:
    """After a win, whoever is added is likely to be the next opponent."""
    battle = viewer.battle
    if battle.started and viewer.state.over:
        system, state = battle.system, viewer.state
        for each in candidates:
            sides = system.sides(state.settings, stored.typed(each.current.sheet, system.Sheet))
            if sides and sides[0] != state.winner:
                return each
    fitting = (each for each in candidates[:MOST_TRIED] if not battle.why_not_admit(each))
    return next(fitting, None) or candidates.first()


def _enter(request: HttpRequest, viewer: MemberViewer, form: JoinForm) -> None:
    battle, pick, ticket, now = viewer.battle, form.pick(), Ticket.sent(request.POST), timezone.now()
    entry_context = ticket.entry_context(viewer.member)
    instructions.remember_first_orders(pick.character, form.first_orders())
    if ticket.based_on < 0:
        lobby.join(battle, pick, request.POST.get("terms", ""), entry_context, now)
        return
    character = pick.character
    gm_action = gm_actions.Admit(
        character=character.pk,
        member=viewer.member.pk,
        side=pick.side,
        hidden=pick.hidden,
        options=pick.options,
        npc=character.npc,
        copies=pick.copies,
        name=pick.name,
    )
    if isinstance(powers.use(battle, gm_action, ticket.based_on, entry_context, now), Proposal):
        messages.info(request, f"You have asked to bring {pick.title} in. The others must agree.")
