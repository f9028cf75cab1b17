"""A community's competitions, and the pages of a ladder."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from pbpsite.communities.access import as_gm, as_reader
from pbpsite.competitions import presenters
from pbpsite.competitions.access import to_read
from pbpsite.competitions.forms import LadderForm
from pbpsite.competitions.models import Ladder
from pbpsite.competitions.services import ladders
from pbpsite.web.refusals import posted, refusals_on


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
    return render(request, "competitions/home.html", {"page": page, "tab": "battles", **shown})


def new(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), LadderForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(ladders.open_ladder(gm, now=timezone.now(), **form.cleaned_data))
    context = {"form": form, "title": "Start a ladder", "button": "Start it", "tab": "battles"}
    return render(request, "competitions/form.html", context)


@require_safe
def page(request: HttpRequest, pk: str) -> HttpResponse:
    ladder, _ = to_read(request, Ladder, pk)
    page, rows = presenters.standings(ladder, request.GET.get("page"))
    context = {"ladder": ladder, "page": page, "rows": rows, "post": presenters.ladder_post(ladder, rows)}
    return render(request, "competitions/ladder.html", {"tab": "battles", **context})


@require_POST
def close(request: HttpRequest, pk: str) -> HttpResponse:
    ladder, _ = to_read(request, Ladder, pk)
    as_gm(request, ladder.community)
    ladders.close(ladder)
    return redirect(ladder)
