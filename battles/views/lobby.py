"""Finding a battle, or setting one up: its terms, who is in it, and the start."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.access import Viewer, battle_to_join, battle_to_play
from battles.forms.joining import ChangeSideForm
from battles.forms.lobby import ChallengeForm, NewBattleForm, TermsForm
from battles.forms.ticket import Ticket
from battles.models import Encounter, Seat, Status
from battles.policy import npcs
from battles.rolls.services.streams import current_stream
from battles.search import LONGEST, search
from battles.services import lobby
from battles.services.automatic import instructions
from battles.views import simulation
from battles.views.joining import join_context
from pbpsite.communities.access import as_member, as_reader
from pbpsite.rules.inputs.summaries import in_words
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.fields import SearchForm
from pbpsite.web.paging import last_shown, page_of
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on
from pbpsite.web.text import absolute_url

PAGE = 30


@require_safe
@never_cache
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    reader, finished = as_reader(request, slug), "finished" in request.GET
    community, member = reader.community, reader.member
    found, wanted = community.battles.listed(), request.GET.get("q", "").strip()
    if wanted:
        found = search(found, wanted)
    else:
        found = found.filter(status=Status.OVER) if finished else found.live()
    if last := community.battles.defer("state").filter(pk=last_shown(request)).first():
        found = found.after(last)
    context = {"page": page_of(request, found, PAGE), "finished": finished, "wanted": wanted}
    context["search_form"] = SearchForm(
        wanted, LONGEST, "Search the battles", "Title, fighter, player or thread"
    )
    context["has_encounters"] = member and (member.is_gm or Encounter.objects.open_to(member).exists())
    return render(request, "battles/list.html", context)


@never_cache
def new(request: HttpRequest, slug: str) -> HttpResponse:
    host = as_member(request, slug)
    form = NewBattleForm(host, posted(request))
    if form.is_valid():
        character, opponent = form.cleaned_data["character"], form.cleaned_data["opponent"]
        leader = character.name if character else host.name
        if character:
            instructions.remember_first_orders(character, form.first_orders())
        with refusals_on(form):
            battle = lobby.open_battle(
                host,
                form.terms(lobby.duel_title(leader, opponent.name) if opponent else f"{leader}'s battle"),
                timezone.now(),
                character=character,
                challenged=[opponent] if opponent else [],
                gm=None if character else host,
            )
            return redirect(battle)
    return render(request, "battles/new.html", {"form": form})


def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    battle, member, roster = viewer.battle, viewer.member, viewer.roster
    challenges = list(battle.challenges.select_related("member__user"))
    seats = battle.seats.select_related("member__user").order_by("side", "pk")
    context: dict[str, Any] = {
        "viewer": viewer,
        "battle": battle,
        "seats": [(seat, _particulars(viewer, seat)) for seat in seats],
        "challenges": challenges,
        "link": absolute_url(battle.get_absolute_url()),
    }
    if member and battle.status == Status.GATHERING:
        challenged = any(each.member_id == member.pk for each in challenges)
        context |= {
            "runs": lobby.runs(battle, member),
            "is_duel": len(challenges) == len(roster.seats) == 1 and not battle.open_to_join,
            "runs_npcs": npcs.run_by(roster, member),
            "sets_up": lobby.sets_up(battle, member),
            "may_simulate": simulation.may_see(viewer),
            "must_accept": any(not seat.accepts_terms for seat in roster.seats_of(member)),
            "why_not_start": roster.why_not_start(),
            "challenge_form": ChallengeForm(member, None),
            "side_form": _side_form(viewer, None) if len(roster.seats) > 1 else None,
            "ticket": Ticket.fresh(battle),
            "stream": current_stream(member),
        }
        if challenged or lobby.may_join(battle, roster, member):
            context |= join_context(viewer, member, None, None)
    response = render(request, "battles/lobby.html", context)
    add_never_cache_headers(response)
    return response


def _particulars(viewer: Viewer, seat: Seat) -> str:
    """What was answered on joining, such as where they stand."""
    entrant = seat.read_entrant()
    asked = viewer.battle.joining_fields(entrant.sheet, npc=seat.npc)
    unusual = {
        key: field for key, field in asked.items() if entrant.options.get(key) not in (False, field.default)
    }
    notes = ["Stats hidden"] if entrant.hidden else []
    if viewer.sees_hidden or not entrant.hidden:
        notes.append(in_words(unusual, entrant.options))
    notes += [f"{each.name} stays in another battle" for each in entrant.abilities if each.quantity == 0]
    return "; ".join(filter(None, notes))


def _side_form(viewer: Viewer, data: QueryDict | None) -> ChangeSideForm | None:
    roster = viewer.roster
    movable = roster.seats if lobby.runs(viewer.battle, viewer.member) else roster.seats_of(viewer.member)
    if not lobby.sets_up(viewer.battle, viewer.member):
        movable = [seat for seat in movable if not seat.npc]
    return ChangeSideForm(roster, movable, data) if movable else None


@never_cache
def terms(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    lobby.require_setter(viewer.battle, viewer.member)
    form = TermsForm.of(viewer.battle, viewer.member, posted(request))
    if form.is_valid():
        with refusals_on(form):
            lobby.change_terms(viewer.battle, viewer.member, form.terms(viewer.battle.title), timezone.now())
            return redirect(viewer.battle)
    return render(request, "battles/terms.html", {"battle": viewer.battle, "form": form})


@require_POST
def accept(request: HttpRequest, battle_id: str, terms_number: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    with refusals_as_messages(request):
        lobby.accept_terms(viewer.battle, viewer.member, terms_number, timezone.now())
    return redirect(viewer.battle)


@require_POST
def challenge(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    lobby.require_runner(viewer.battle, viewer.member)
    form = ChallengeForm(viewer.member, request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Refusal("Choose a member of this community to challenge.")
        lobby.challenge(viewer.battle, viewer.member, form.cleaned_data["opponent"], timezone.now())
    return redirect(viewer.battle)


@require_POST
def decline(request: HttpRequest, battle_id: str, member_id: int) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    challenged = get_object_or_404(viewer.battle.community.members, pk=member_id)
    with refusals_as_messages(request):
        lobby.decline(viewer.battle, viewer.member, challenged, timezone.now())
    return redirect(viewer.battle)


@require_POST
def leave(request: HttpRequest, battle_id: str, seat_id: int) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    with refusals_as_messages(request):
        lobby.leave(viewer.battle, viewer.member, seat_id, timezone.now())
    return redirect(viewer.battle)


@require_POST
def change_side(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    form = _side_form(viewer, request.POST)
    if form is None:
        raise PermissionDenied("You have no fighter to move in this battle.")
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Refusal("Choose a fighter and a side.")
        seat, side = int(form.values["seat"]), form.values["side"]
        lobby.change_side(viewer.battle, viewer.member, seat, side, timezone.now())
    return redirect(viewer.battle)


@require_POST
def start(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    with refusals_as_messages(request):
        lobby.start(viewer.battle, Ticket.sent(request.POST).entry_context(viewer.member), timezone.now())
    return redirect(viewer.battle)


@require_POST
def call_off(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    with refusals_as_messages(request):
        lobby.call_off(viewer.battle, viewer.member, timezone.now())
    return redirect(viewer.battle)


@require_POST
def rematch(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        return redirect(lobby.open_rematch(viewer.battle, viewer.member, timezone.now()))
    return redirect(viewer.battle)
