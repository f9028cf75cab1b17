"""Publishing the draft, the versions before it, and an owner's words for a built-in rulebook."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbpsite.communities.access import as_owner, as_reader
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.format import files
from pbpsite.rulesets import changes, services
from pbpsite.rulesets.forms import OwnWordsForm, faults_in_words
from pbpsite.rulesets.models import Draft, OwnWords
from pbpsite.web.paging import newest_first, number_in
from pbpsite.web.refusals import posted, refusals_as_messages

PER_PAGE = 30
AFFECTED_SHOWN = 100


@never_cache
def publish(request: HttpRequest, slug: str) -> HttpResponse:
    owner = as_owner(request, slug)
    if owner.community.ruleset_id is None:
        return redirect("rulesets:start", slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            edition = services.publish(owner, timezone.now(), based_on=_based_on(request))
            messages.success(request, f"{edition} of your rules is published.")
            return redirect("community" if edition.number == 1 else "rulesets:rules", slug)
        return redirect("rulesets:publish", slug)
    return render(request, "rulesets/publish.html", _preview(owner.community.draft))


def _preview(draft: Draft) -> dict[str, Any]:
    community = draft.community
    edition = community.editions.order_by("number").last()
    context = {"draft": draft, "edition": edition}
    try:
        system = draft.build()
    except Invalid as invalid:
        return context | {"faults": faults_in_words(invalid, files.to_data(draft.read()))}
    if not draft.is_ahead:
        return context | {"unchanged": True}
    affected = services.affected_by(community, system)
    return context | {
        "changes": changes.between(community.system, system) if edition else changes.in_full(system),
        "affected": affected[:AFFECTED_SHOWN],
        "more_affected": len(affected[AFFECTED_SHOWN:]),
    }


def _based_on(request: HttpRequest) -> int:
    """Nobody publishes or replaces a draft that they have not seen."""
    revision = number_in(request.POST.get("based_on", ""))
    return -1 if revision is None else revision


@require_safe
def versions(request: HttpRequest, slug: str) -> HttpResponse:
    editions = as_reader(request, slug).community.editions.select_related("author__user")
    return render(
        request, "rulesets/versions.html", {"page": newest_first(request, editions, PER_PAGE, "number")}
    )


@require_safe
@never_cache
def version(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    editions = as_reader(request, slug).community.editions
    edition, earlier = get_object_or_404(editions, number=number), editions.filter(number=number - 1).first()
    context = {"edition": edition, "changes": earlier and changes.between(earlier.system, edition.system)}
    return render(request, "rulesets/version.html", context | {"earlier": earlier})


@require_POST
def go_back(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    edition = get_object_or_404(as_owner(request, slug).community.editions, number=number)
    with refusals_as_messages(request):
        services.redraft(edition, based_on=_based_on(request))
        messages.success(request, f"The draft now says what version {number} said.")
    return redirect("rulesets:publish", slug)


@never_cache
def own_words(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    if community.ruleset_id:
        return redirect("rulesets:rules", slug)
    form = OwnWordsForm(posted(request), OwnWords.objects.passages_of(community))
    if form.is_valid():
        services.set_own_words(community, form.values["words"])
        messages.success(request, "Saved.")
        return redirect("rulesets:rules", slug)
    return render(request, "rulesets/own_words.html", {"form": form})
