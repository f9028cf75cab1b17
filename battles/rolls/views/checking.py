"""Checking an uploaded file, a pasted post, or the rolls behind a post's one link."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from battles.rolls.checking.citations import GRAVE_FLAGS, check_post
from battles.rolls.forms import PostForm, VerifyForm
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import outcomes_of
from battles.rolls.presenters.snippets import MOST_IN_A_LINK
from pbpsite.communities.access import as_member
from pbpsite.dice.proof.verification import GZIP, Unreadable, verify
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.limits import RateLimit, client_address
from pbpsite.web.refusals import posted, refusals_on

LARGE = 100_000  # Bytes. A receipt is smaller; a stream or a battle can take seconds to check.
MOST_UNPACKED = 32 * 2**20
LARGE_CHECKS = RateLimit("large files", times=30, per=timedelta(minutes=10))


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def verify_file(request: HttpRequest) -> HttpResponse:
    form = VerifyForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        content = form.cleaned_data["content"]
        if large := len(content) > LARGE or content.startswith(GZIP):
            LARGE_CHECKS.hit(client_address(request), timezone.now())
        try:
            context["report"] = verify(content, public_keys(), MOST_UNPACKED)
            context["sent"] = "" if large else content.decode("utf-8-sig", "replace")
        except Unreadable as error:
            form.add_error(form.cleaned_data["source"], str(error))
    return render(request, "rolls/verify.html", context, status=400 if form.errors else 200)


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def check_a_post(request: HttpRequest, slug: str) -> HttpResponse:
    member = as_member(request, slug)
    form = PostForm(posted(request))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusals_on(form, "text"):
            context |= {"checked": check_post(form.cleaned_data["text"], member), "grave": GRAVE_FLAGS}
    return render(request, "rolls/check.html", context, status=400 if form.errors else 200)


@require_safe
def turn(request: HttpRequest, codes: str) -> HttpResponse:
    """The rolls of a post that has one link for them all."""
    named = list(dict.fromkeys(filter(None, codes.split("-"))))
    found = {each.code: each for each in outcomes_of(Roll.objects.filter(code__in=named[:MOST_IN_A_LINK]))}
    if not found or len(named) > MOST_IN_A_LINK:
        raise Http404
    return render(request, "rolls/turn.html", {"rolls": [(code, found.get(code)) for code in named]})
