"""A community's characters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.paging import by_name
from characters.waiting import waiting_for_gms
from pbpsite.communities.access import as_reader


@require_safe
def roster(request: HttpRequest, slug: str) -> HttpResponse:
    reader, retired = as_reader(request, slug), "retired" in request.GET
    characters = reader.community.characters
    players = (characters.retired() if retired else characters.active()).players().with_sheets()
    page = by_name(request, players.filter(approved__isnull=False))
    whole = not (page.search or page.first)
    waiting = waiting_for_gms([reader.community]) if reader.is_gm and whole and not retired else []
    context = {
        "page": page,
        "retired": retired,
        "mine": players.filter(member=reader.member, claim=None) if reader.member and whole else (),
        "waiting": waiting,
        "sheets_waiting": sum(each.sheet is not None for each in waiting),
        "unclaimed": reader.is_gm and players.filter(claim__isnull=False).count(),
    }
    return render(request, "characters/roster.html", context)
