"""Every version of a sheet, and a GM's decision on the one that waits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.access import character_to_read, character_to_rule_on, insiders_only
from characters.changes import content_changes
from characters.forms import DecisionForm
from characters.models import Status
from characters.services import approval
from characters.views.sheet import contents
from pbpsite.communities.paging import newest_first
from pbpsite.communities.views.refusals import posted, refusals_on

PER_PAGE = 30


@require_safe
def history(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character = visit.character
    versions = character.versions.select_related("author__user", "reviewer__user")
    if not visit.is_insider:
        versions = versions.filter(status=Status.APPROVED)
    page = newest_first(request, versions, PER_PAGE, "number")
    applications = (
        character.applications.order_by("-pk")[:PER_PAGE] if visit.is_insider and not page.first else ()
    )
    context = {
        "tab": "catalog" if character.npc else "characters",
        "character": character,
        "visit": visit,
        "page": page,
        "applications": applications,
    }
    return render(request, "characters/history.html", context)


def version(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    form = DecisionForm(posted(request))
    if form.is_bound:
        character, gm = character_to_rule_on(request, pk)
        if form.is_valid():
            decide = approval.approve if form.status == Status.APPROVED else approval.send_back
            with refusals_on(form):
                decide(character, gm, timezone.now(), based_on=number, comment=form.values["comment"])
                messages.success(request, f"{character}'s sheet is {form.status}.")
                return redirect(character)
    visit = character_to_read(request, pk)
    character = visit.character
    shown = get_object_or_404(
        character.versions.select_related("author__user", "reviewer__user"), number=number
    )
    if not shown.is_approved:
        insiders_only(request, visit)
    earlier = character.versions.filter(status=Status.APPROVED, number__lt=number).order_by("number").last()
    context = {
        "visit": visit,
        "form": form,
        "earlier": earlier,
        "changes": content_changes(character.community, earlier.content, shown.content) if earlier else (),
        **contents(character, shown),
    }
    return render(request, "characters/version.html", context)
