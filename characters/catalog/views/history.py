"""Who changed what in the catalog. It is for GMs, as an earlier version may have been secret."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.catalog.access import entry_to_read
from characters.catalog.forms import version_changes
from characters.models import CatalogEntry, EntryVersion
from characters.presenters.changes import Difference
from pbpsite.communities.access import as_gm
from pbpsite.communities.models import Community
from pbpsite.rules.catalog.form import misfits
from pbpsite.rules.catalog.wording import describe
from pbpsite.web.paging import newest_first

PER_PAGE = 20


@require_safe
def of_catalog(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_gm(request, slug).community
    return _page(request, community, EntryVersion.objects.filter(entry__community=community))


@require_safe
def of_entry(request: HttpRequest, pk: str) -> HttpResponse:
    entry, _ = entry_to_read(request, pk)
    as_gm(request, entry.community)
    return _page(request, entry.community, entry.versions.all(), entry)


def _page(
    request: HttpRequest,
    community: Community,
    versions: QuerySet[EntryVersion],
    entry: CatalogEntry | None = None,
) -> HttpResponse:
    page = newest_first(request, versions.select_related("entry", "author__user"), PER_PAGE)
    context = {"entry": entry, "page": page, "rows": list(_rows(community, page.items))}
    return render(request, "catalog/history.html", context)


def _rows(
    community: Community, versions: Sequence[EntryVersion]
) -> Iterator[tuple[EntryVersion, list[Difference], list[str]]]:
    """Each with what it changed or, if it is the first, with what the entry did."""
    system = community.system
    nearby = EntryVersion.objects.filter(
        entry__in={each.entry_id for each in versions}, number__in={each.number - 1 for each in versions}
    )
    found = {(each.entry_id, each.number): each for each in nearby}
    for version in versions:
        if before := found.get((version.entry_id, version.number - 1)):
            yield version, version_changes(system, before, version), []
        else:
            yield version, [], misfits(system, version.ability) or describe(system, version.ability)
