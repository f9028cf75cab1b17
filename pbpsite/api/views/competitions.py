"""Ladders, tournaments and expeditions, to read."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from battles.expeditions.models import Expedition
from pbpsite.api.bodies import read_query
from pbpsite.api.endpoint import endpoint, next_url, reply
from pbpsite.communities.models import Member
from pbpsite.competitions import presenters
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Ladder, Match, Tournament
from pbpsite.rules.inputs.fields import Text
from pbpsite.web.text import absolute_url

EXPEDITIONS_AT_ONCE = 10  # each reads its battles' endings


@endpoint("GET")
def ladders(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(member.community.ladders.filter(withheld=False), presenters.PAGE).get_page(
        _page(request)
    )
    return reply({"ladders": [_ladder(each) for each in page], "next": _next(request, page)})


@endpoint("GET")
def ladder(request: HttpRequest, member: Member, pk: str) -> HttpResponse:
    found = get_object_or_404(member.community.ladders, pk=pk, withheld=False)
    page, rows = presenters.standings(found, _page(request))
    standings = [
        {"place": place, "character": each.character_id, "name": each.character.name, **_record(each)}
        for place, each in rows
    ]
    return reply(_ladder(found) | {"standings": standings, "next": _next(request, page)})


@endpoint("GET")
def tournaments(request: HttpRequest, member: Member) -> HttpResponse:
    shown = member.community.tournaments.filter(withheld=False)
    page = Paginator(shown, presenters.PAGE).get_page(_page(request))
    return reply({"tournaments": [_tournament(each) for each in page], "next": _next(request, page)})


@endpoint("GET")
def tournament(request: HttpRequest, member: Member, pk: str) -> HttpResponse:
    found = get_object_or_404(member.community.tournaments, pk=pk, withheld=False)
    bracket = Bracket(found)
    table = [] if found.is_knockout else bracket.table
    details = {
        "draw": found.draw and found.draw.permalink,
        "competitors": [
            {
                "character": each.character_id,
                "name": str(each),
                "number": each.number,
                "gone": each.gone or None,
            }
            for each in bracket.competitors
        ],
        "matches": [_match(each) for each in bracket.matches],
        "table": [
            {"place": row.place, "character": row.competitor.character_id, **_record(row)} for row in table
        ],
        "champions": [each.character_id for each in bracket.champions],
    }
    return reply(_tournament(found) | details)


@endpoint("GET")
def expeditions(request: HttpRequest, member: Member) -> HttpResponse:
    under_way = Expedition.objects.under_way().filter(community=member.community).order_by("-pk")
    page = Paginator(under_way, EXPEDITIONS_AT_ONCE).get_page(_page(request))
    found = [
        {
            "battles": list(each.battles.values_list("pk", flat=True)),
            "party": [
                {"character": pk, "name": traveller.character.name, "carries": traveller.words}
                for pk, traveller in each.party.items()
            ],
        }
        for each in page
    ]
    return reply({"expeditions": found, "next": _next(request, page)})


def _page(request: HttpRequest) -> str | None:
    read_query(request, {"page": Text("page", optional=True)})
    return request.GET.get("page")


def _next(request: HttpRequest, page: Page[Any]) -> str | None:
    return next_url(request, f"?page={page.next_page_number()}" if page.has_next() else "")


def _heading(found: Ladder | Tournament) -> dict[str, Any]:
    return {"id": found.pk, "name": found.name, "url": absolute_url(found.get_absolute_url())}


def _ladder(found: Ladder) -> dict[str, Any]:
    return _heading(found) | {"closed": found.closed}


def _tournament(found: Tournament) -> dict[str, Any]:
    return _heading(found) | {"format": found.format, "stage": found.stage}


def _record(row: Any) -> dict[str, int]:
    return {name: getattr(row, name) for name in ("points", "won", "drawn", "lost")}


def _match(match: Match) -> dict[str, Any]:
    sides = {"first": match.first, "second": match.second, "winner": match.winner}
    return {"round": match.round, "battle": match.battle_id, "outcome": match.outcome or None} | {
        name: each and each.character_id for name, each in sides.items()
    }
