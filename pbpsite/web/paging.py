"""Lists a page at a time. A page is found by the key of the row before it, so a late one is as quick."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Row]):
    items: list[Row]
    first: str  # query strings, or "" where there is no such page
    next: str


def number_in(text: str) -> int | None:
    """A row's number as a form or an address gives it, or None for what no row could have."""
    return int(text) if text.isdecimal() and len(text) < 19 else None


def last_shown(request: HttpRequest) -> str:
    """The key of the row before this page, or "" on the first."""
    return request.GET.get("after", "")


def page_of(
    request: HttpRequest, rest: QuerySet[Row], size: int, key: Callable[[Row], Any] = attrgetter("pk")
) -> Page[Row]:
    """`rest` is the list from just after `last_shown`."""
    found = list(rest[: size + 1])
    following = query_after(request, key(found[size - 1])) if len(found) > size else ""
    return Page(found[:size], query_after(request, "") if last_shown(request) else "", following)


def newest_first(request: HttpRequest, rows: QuerySet[Row], size: int, number: str = "pk") -> Page[Row]:
    """For rows that are numbered as they are made."""
    if (last := number_in(last_shown(request))) is not None:
        rows = rows.filter(**{f"{number}__lt": last})
    return page_of(request, rows.order_by(f"-{number}"), size, attrgetter(number))


def query_after(request: HttpRequest, key: object) -> str:
    """The same list and filters, from just after that key."""
    query = request.GET.copy()
    query["after"] = str(key)
    return f"?{query.urlencode()}"
