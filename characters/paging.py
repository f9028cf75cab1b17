"""Alphabetical lists, a page at a time."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from pbpsite.rules.fields import fold

PER_PAGE = 50
LONGEST_SEARCH = 60


@dataclass(frozen=True)
class Page:
    items: list[Any]
    search: str
    first: str  # addresses, or "" where there is no such page
    next: str


def page_of(request: HttpRequest, listed: QuerySet[Any]) -> Page:
    """`q` narrows the list by name, and `after` is the id of the last one already shown."""
    search = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    found = listed.filter(folded_name__contains=fold(search)) if search else listed
    after = request.GET.get("after")
    last = listed.filter(pk=after).values_list("folded_name", flat=True).first() if after else None
    if last is not None:
        found = found.filter(Q(folded_name__gt=last) | Q(pk__gt=after), folded_name__gte=last)
    items = list(found[: PER_PAGE + 1])
    more = _address(request, items[PER_PAGE - 1].pk) if len(items) > PER_PAGE else ""
    return Page(items[:PER_PAGE], search, _address(request, "") if after else "", more)


def _address(request: HttpRequest, after: str) -> str:
    query = request.GET.copy()
    query["after"] = after
    return f"?{query.urlencode()}"
