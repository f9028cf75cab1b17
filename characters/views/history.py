"""Every version of a sheet, and a GM's decision on the one that waits."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.access import CharacterViewer, character_to_read, character_to_rule_on, insiders_only
from characters.forms.staff import DecisionForm
from characters.models import Character, ReviewStatus, Version
from characters.presenters.changes import content_changes
from characters.services import approval
from characters.views.sheet import contents
from characters.views.submissions import after_deciding
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted, refusals_on

PER_PAGE = 30


@require_safe
def history(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character = visit.character
    versions = _versions(character)
    if not visit.is_insider:
        versions = versions.filter(status=ReviewStatus.APPROVED)
    page = newest_first(request, versions, PER_PAGE, "number")
    applications = (
        character.applications.order_by("-pk")[:PER_PAGE] if visit.is_insider and not page.first else ()
    )
    context = {
        "character": character,
        "visit": visit,
        "page": page,
        "applications": applications,
    }
    return render(request, "characters/history.html", context)


def version(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    visit, form = character_to_read(request, pk), DecisionForm(posted(request))
    if form.is_bound:
        character, gm = character_to_rule_on(request, pk)
        if form.is_valid():
            decide = approval.approve if form.status == ReviewStatus.APPROVED else approval.send_back
            with refusals_on(form):
                decide(character, gm, timezone.now(), based_on=number, comment=form.values["comment"])
                messages.success(request, f"{character}'s sheet is {form.status}.")
                return after_deciding(gm, character)
    shown = get_object_or_404(_versions(visit.character), number=number)
    if not shown.is_approved:
        insiders_only(request, visit)
    context = {
        "visit": visit,
        "form": form,
        "comparisons": [
            (
                earlier,
                content_changes(
                    visit.character.community,
                    shown.system,
                    visit.content_of(earlier),
                    visit.content_of(shown),
                ),
            )
            for earlier in _to_compare_with(visit, shown)
        ],
        **contents(visit, shown),
    }
    return render(request, "characters/version.html", context)


def _versions(character: Character) -> QuerySet[Version]:
    return character.versions.select_related("author__user", "reviewer__user", "edited_by__user")


def _to_compare_with(visit: CharacterViewer, shown: Version) -> list[Version]:
    """The version that a GM last returned, if this one answers it, and the last that was approved."""
    earlier = _versions(visit.character).filter(number__lt=shown.number).order_by("number")
    approved = earlier.filter(status=ReviewStatus.APPROVED).last()
    answered = earlier.filter(status=ReviewStatus.RETURNED, number__gt=approved.number if approved else 0)
    return [each for each in (answered.last() if visit.is_insider else None, approved) if each]
