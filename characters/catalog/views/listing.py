"""The catalog as a whole: reading it, filling it and taking it away."""

from collections import ChainMap
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from characters.catalog.forms import CatalogImportForm
from characters.exchange.catalog_file import write_catalog
from characters.models import ReviewStatus
from characters.paging import PER_PAGE, by_name
from characters.services.catalog import importing
from pbpsite.communities.access import as_gm, as_reader
from pbpsite.rules.catalog.wording import describe
from pbpsite.rules.problems import Refusal
from pbpsite.web.downloads import download
from pbpsite.web.refusals import posted, refusals_as_messages


@require_safe
def catalog(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    entries, system = reader.community.catalog, reader.community.system
    kinds, kind = system.catalog.kinds, request.GET.get("kind")
    withdrawn = reader.is_gm and "withdrawn" in request.GET
    listed = entries.filter(status=ReviewStatus.WITHDRAWN) if withdrawn else entries.listed_for(reader.member)
    page = by_name(request, listed.filter(kind=kind) if kind in kinds else listed)
    proposals = (
        entries.filter(status=ReviewStatus.WAITING)
        if reader.is_gm
        else entries.proposals().filter(author=reader.member)
    )
    context = {
        "page": page,
        "cards": [(entry, kinds.get(entry.kind), describe(system, entry.ability)) for entry in page.items],
        "kinds": kinds,
        "kind": kind if kind in kinds else "",
        "withdrawn": withdrawn,
        "has_withdrawn": entries.filter(status=ReviewStatus.WITHDRAWN).exists,
        "lacks_examples": reader.is_gm
        and not entries.approved().filter(example=True).exists()
        and system.catalog.examples(),
        "proposals": proposals.select_related("author__user")[:PER_PAGE] if reader.member else (),
    }
    return render(request, "catalog/list.html", context)


@require_POST
def examples(request: HttpRequest, slug: str) -> HttpResponse:
    gm = as_gm(request, slug)
    with refusals_as_messages(request):
        if not importing.install_examples(gm, timezone.now()):
            raise Refusal("These rules come with no examples.")
        messages.success(request, "The examples are in the catalog. Change or withdraw them as you like.")
    return redirect("catalog:list", slug)


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    entries = reader.community.catalog.listed_for(reader.member).iterator()
    answers: list[Any] = importing.catalog_exporting.send(reader.community, reader=reader)
    body = write_catalog(reader.community.system, entries, **ChainMap(*(parts for _, parts in answers)))
    return download(body, f"{slug}-catalog.json")


def import_file(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), CatalogImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            data, overwrite = form.cleaned_data["file"].read(), form.cleaned_data["overwrite"]
            messages.success(request, importing.import_file(gm, data, timezone.now(), overwrite=overwrite))
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            return redirect("catalog:list", slug)
    return render(request, "catalog/import.html", {"form": form})
