"""The community's own pages: its counters, and its growth table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from characters.purses.forms import counter_form, growth_form
from characters.purses.services import tables
from pbpsite.communities.access import as_owner, as_reader
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted, refusals_on

TRANSFERS_SHOWN = 25


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    transfers = reader.community.transfers.select_related("author__user", "reversal")
    context = {
        "counters": reader.community.counters.all(),
        "page": newest_first(request, transfers, TRANSFERS_SHOWN),
    }
    return render(request, "purses/home.html", context)


def counter(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    community = as_owner(request, slug).community
    old = None if number is None else get_object_or_404(community.counters, pk=number)
    form, title = counter_form(old, posted(request)), old.name if old else "New counter"
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"{tables.save_counter(community, old, form.values)} is saved.")
            return redirect("purses:home", slug)
    return render(request, "purses/form.html", {"form": form, "title": title})


def growth_table(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    if (experience := community.counters.experience()) is None:
        messages.error(request, "Add a counter for experience first.")
        return redirect("purses:home", slug)
    form = growth_form(community, experience, posted(request))
    if form.is_valid():
        levels, stats = (
            {key: amount for key, amount in form.values.get(part, {}).items() if amount}
            for part in ("levels", "stats")
        )
        tables.save_growth(community, levels, stats)
        messages.success(request, "The growth table is saved.")
        return redirect("purses:home", slug)
    return render(request, "purses/form.html", {"form": form, "title": "Growth table"})
