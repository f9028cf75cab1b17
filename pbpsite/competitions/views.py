"""The pages of ladders and tournaments."""

from functools import partial
from secrets import compare_digest
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.forms.joining import FighterForm
from battles.rolls.services.streams import current_stream, nonce_from
from pbpsite.appearance.themes import theme_of
from pbpsite.cards.contents import pictures
from pbpsite.communities.access import as_gm, as_member, as_reader
from pbpsite.communities.models import Member
from pbpsite.competitions import drawing, presenters
from pbpsite.competitions.access import to_read
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.forms import LadderForm, RulingForm, TournamentForm
from pbpsite.competitions.models import Ladder, Match, Ruling, Stage, Tournament
from pbpsite.competitions.services import ladders, matches, tournaments
from pbpsite.rules.problems import Refusal
from pbpsite.web.cached_replies import kept_reply
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    community, number = as_reader(request, slug).community, request.GET.get("page")
    kinds: dict[str, QuerySet[Any]] = {
        "ladders": community.ladders.order_by("closed", "-created_at"),
        "tournaments": community.tournaments.all(),
    }
    pages = {name: Paginator(rows.filter(withheld=False), presenters.PAGE) for name, rows in kinds.items()}
    page = max(pages.values(), key=lambda each: each.num_pages).get_page(number)
    shown = {name: each.page(page.number) for name, each in pages.items() if page.number <= each.num_pages}
    return render(request, "competitions/home.html", {"page": page, **shown})


def new_ladder(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), LadderForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(ladders.open_ladder(gm, now=timezone.now(), **form.cleaned_data))
    context = {"form": form, "title": "Start a ladder", "button": "Start it"}
    return render(request, "competitions/form.html", context)


@require_safe
def ladder_page(request: HttpRequest, pk: str) -> HttpResponse:
    ladder, _ = to_read(request, Ladder, pk)
    page, rows = presenters.standings(ladder, request.GET.get("page"))
    context = {
        "ladder": ladder,
        "page": page,
        "rows": rows,
        "post": presenters.ladder_post(ladder, rows),
    }
    return render(request, "competitions/ladder.html", context)


@require_POST
def close_ladder(request: HttpRequest, pk: str) -> HttpResponse:
    ladder, _ = to_read(request, Ladder, pk)
    as_gm(request, ladder.community)
    ladders.close(ladder)
    return redirect(ladder)


def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), TournamentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(tournaments.open_tournament(gm, timezone.now(), **form.cleaned_data))
    context = {"form": form, "title": "Start a tournament", "button": "Open sign-up"}
    return render(request, "competitions/form.html", context)


@require_safe
@never_cache
def tournament_page(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, member = to_read(request, Tournament, pk)
    bracket = Bracket(tournament)
    own = next((each for each in bracket.competitors if each.member == member), None)
    rulings = Ruling.objects.filter(match__tournament=tournament).order_by("pk")
    context: dict[str, Any] = {
        "tournament": tournament,
        "bracket": bracket,
        "own": own,
        "own_match": next(
            (m for m in bracket.matches if own in m.pair and m.battle_id and not m.outcome), None
        ),
        "rounds": [
            (
                name,
                _shown(bracket, round_, member),
                any((m.battle_id or m.problem) and not m.outcome for m in round_),
            )
            for name, round_ in bracket.rounds
        ],
        "competitors": [
            (each, bracket.is_still_in(each) and tournaments.may_withdraw(bracket, each, member))
            for each in bracket.competitors
        ],
        "rulings": [
            (each, bracket.round_name(each.match.round))
            for each in rulings.select_related("author__user", "winner__character", "match")
        ],
        "picks": presenters.picks(bracket),
        "post": presenters.tournament_post(bracket),
        "picture": presenters.picture_of(tournament),
        "picture_code": presenters.picture_code(tournament),
    }
    if member and tournament.stage == Stage.SIGN_UP:
        context |= {"form": FighterForm(member, None), "stream": member.is_gm and current_stream(member)}
    return render(request, "competitions/tournament.html", context)


def _shown(bracket: Bracket, round_: list[Match], member: Member | None) -> list[tuple[Match, str, bool]]:
    """Each match with its note, and whether this reader may rule on it."""
    gm = member if member and member.is_gm else None
    return [(m, bracket.note_on(m), bool(gm and not matches.why_not_rule(bracket, m, gm))) for m in round_]


@require_POST
def sign_up(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, _ = to_read(request, Tournament, pk)
    member = as_member(request, tournament.community)
    form = FighterForm(member, request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Refusal("Choose one of your own approved characters.")
        tournaments.sign_up(tournament, member, form.cleaned_data["character"])
    return redirect(tournament)


@require_POST
def withdraw(request: HttpRequest, pk: str, competitor_id: int) -> HttpResponse:
    tournament, _ = to_read(request, Tournament, pk)
    with refusals_as_messages(request):
        tournaments.withdraw(
            tournament, competitor_id, as_member(request, tournament.community), timezone.now()
        )
    return redirect(tournament)


def _to_run(request: HttpRequest, pk: str) -> tuple[Tournament, Member]:
    tournament, _ = to_read(request, Tournament, pk)
    return tournament, as_gm(request, tournament.community)


@require_POST
def draw(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, gm = _to_run(request, pk)
    with refusals_as_messages(request):
        tournaments.make_draw(tournament, gm, nonce_from(request.POST), timezone.now())
    return redirect(tournament)


@require_POST
def call_off(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, gm = _to_run(request, pk)
    with refusals_as_messages(request):
        tournaments.call_off(tournament, gm)
    return redirect(tournament)


def rule(request: HttpRequest, pk: str, match_id: int) -> HttpResponse:
    tournament, gm = _to_run(request, pk)
    match = get_object_or_404(tournament.matches, pk=match_id)
    form = RulingForm(match, posted(request))
    if form.is_valid():
        with refusals_on(form):
            matches.rule(match, gm, now=timezone.now(), **form.ruling())
            return redirect(tournament)
    context = {
        "form": form,
        "title": f"Decide {match}",
        "button": "Give the ruling",
        "tournament": tournament,
    }
    return render(request, "competitions/form.html", context)


@require_POST
def link(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, gm = _to_run(request, pk)
    if "make" in request.POST:
        tournaments.make_link(tournament, gm)
    else:
        tournaments.revoke_link(tournament, request.POST.get("revoke", ""))
    return redirect(tournament)


@require_safe
def picture(request: HttpRequest, pk: str, code: str = "") -> HttpResponse:
    shown = Tournament.objects.filter(withheld=False, community__withheld=False).select_related("community")
    tournament = get_object_or_404(shown, pk=pk)
    community = tournament.community
    if not (compare_digest(code, tournament.link_code) if code else community.public):
        raise Http404
    contents, art = drawing.contents_of(Bracket(tournament)), pictures(community, [], "small")
    headers = {"Content-Type": "image/png", "Cache-Control": "private, no-cache" if code else "no-cache"}
    key = (contents, community.logo, sorted(art), theme_of(community))
    return kept_reply(request, "cards", key, partial(drawing.picture, contents, community, art), headers)
