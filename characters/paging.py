"""Alphabetical lists, a page at a time."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from pbpsite.rules.inputs.fields import fold
from pbpsite.web.forms.fields import SearchForm
from pbpsite.web.paging import Page, last_shown, page_of

PER_PAGE = 50
LONGEST_SEARCH = 60


@dataclass(frozen=True)
class SearchedPage(Page[Any]):
    search: str

    @property
    def form(self) -> SearchForm:
        return SearchForm(self.search, LONGEST_SEARCH, "Search by name")


def by_name(request: HttpRequest, listed: QuerySet[Any]) -> SearchedPage:
    """`q` narrows the list by name."""
    search, after = request.GET.get("q", "").strip()[:LONGEST_SEARCH], last_shown(request)
    found = listed.filter(folded_name__contains=fold(search), withheld=False) if search else listed
    last = listed.filter(pk=after).values_list("folded_name", flat=True).first() if after else None
    if last is not None:
        found = found.filter(Q(folded_name__gt=last) | Q(pk__gt=after), folded_name__gte=last)
    page = page_of(request, found, PER_PAGE)
    return SearchedPage(page.items, page.first, page.next, search)
