"""One catalog entry: reading it, writing it and deciding on it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters.catalog.access import entry_to_change, entry_to_read
from characters.catalog.forms import EntryForm, version_changes
from characters.forms.staff import DecisionForm
from characters.models import CatalogEntry, EntryVersion
from characters.services.catalog import editing
from characters.views.submissions import after_deciding, count_save
from pbpsite.communities.access import as_gm, as_member
from pbpsite.communities.models import Member
from pbpsite.rules.catalog.form import misfits
from pbpsite.rules.catalog.wording import describe, doubts
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import based_on, posted, refusals_as_messages, refusals_on


def entry(request: HttpRequest, pk: str) -> HttpResponse:
    (shown, member), form = entry_to_read(request, pk), DecisionForm(posted(request))
    if form.is_bound:
        gm = as_gm(request, shown.community)
        if form.is_valid():
            comment = form.values["comment"]
            with refusals_on(form):
                editing.decide(
                    shown, gm, form.status, timezone.now(), based_on=based_on(request), comment=comment
                )
                messages.success(request, f"{shown} is {form.status}.")
                return after_deciding(gm, shown)
            shown, _ = entry_to_read(request, pk)
    system = shown.community.system
    context = {
        "entry": shown,
        "kind": system.catalog.kinds.get(shown.kind),
        "words": misfits(system, shown.ability)
        or [*describe(system, shown.ability), *doubts(system, shown.ability)],
        "may_change": shown.may_be_changed_by(member),
        "form": form,
    }
    return render(request, "catalog/entry.html", context)


def new(request: HttpRequest, slug: str) -> HttpResponse:
    member = as_member(request, slug)
    original = entry_to_read(request, request.GET["copy"])[0] if "copy" in request.GET else None
    if original and original.community != member.community:
        raise Http404
    form = EntryForm(member, posted(request), original)
    if form.is_valid():
        with refusals_on(form):
            count_save(member)
            return _saved(request, editing.add(member, form.ability, timezone.now(), secret=form.is_secret))
    return _page(request, form)


def edit(request: HttpRequest, pk: str) -> HttpResponse:
    if request.method == "POST" and (redrawn := _overtaken(request, pk)):
        return redrawn
    shown, member = entry_to_change(request, pk)
    earlier = _earlier(request, shown, member)
    form = EntryForm(member, posted(request), earlier or shown, shown)
    if form.is_valid():
        with refusals_on(form):
            count_save(member)
            editing.change(
                shown, member, form.ability, timezone.now(), based_on=shown.revision, secret=form.is_secret
            )
            return _saved(request, shown)
    context: dict[str, Any] = {"entry": shown, "earlier": earlier}
    if earlier and not form.is_bound:
        context["going_back"] = version_changes(form.system, shown, earlier)
    return _page(request, form, **context)


@require_POST
def withdraw(request: HttpRequest, pk: str) -> HttpResponse:
    shown, member = entry_to_change(request, pk)
    with refusals_as_messages(request):
        editing.withdraw(shown, member, timezone.now(), based_on=based_on(request))
        messages.success(request, f"{shown} is withdrawn.")
    return redirect("catalog:list", member.community.slug)


def _overtaken(request: HttpRequest, pk: str) -> HttpResponse | None:
    """A GM decided on a proposal while its author was editing it. What they typed is kept."""
    shown, member = entry_to_read(request, pk)
    if member is None or member.pk != shown.author_id or shown.may_be_changed_by(member):
        return None
    return _page(request, EntryForm(member, request.POST, None), overtaken=shown)


def _earlier(request: HttpRequest, entry: CatalogEntry, member: Member) -> EntryVersion | None:
    """Going back is an edit that starts from an earlier version, so every check of an edit applies."""
    if "version" not in request.GET or not member.is_gm:
        return None
    return get_object_or_404(entry.versions, number=number_in(request.GET["version"]))


def _saved(request: HttpRequest, saved: CatalogEntry) -> HttpResponse:
    messages.success(request, f"{saved} is {'in the catalog' if saved.is_approved else 'with the GMs'}.")
    return redirect(saved)


def _page(request: HttpRequest, form: EntryForm, **context: Any) -> HttpResponse:
    template = "catalog/summary.html" if form.previewing else "catalog/edit.html"
    return render(request, template, {"form": form, **context})
