"""A roll's page, pictures and receipt. They open for whoever holds the address."""

import gzip

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.presenters import lookups
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.presenters.roll_page import roll_page
from pbpsite.communities.access import membership
from pbpsite.web.cached_replies import kept_reply

TEMPLATE = "rolls/permalink.html"
OPEN_TO_ALL = {"Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
        roll = get_object_or_404(Roll.objects.select_related("previous", "community"), code=code)
        response = render(
            request, TEMPLATE, roll_page(roll, membership(request, roll.community), public_keys())
        )
        response["Cache-Control"] = "private, no-cache"
        return response

    state = lookups.state_of(code)

    def draw() -> bytes:
        roll, keys = lookups.roll_and_keys(code, state)
        html = render_to_string(TEMPLATE, roll_page(roll, None, keys) | {"visitor": True})
        return gzip.compress(html.encode(), compresslevel=1, mtime=0)

    response = kept_reply(request, "rolls", (code, state), draw, {"Vary": "Cookie, Accept-Encoding"})
    if response.status_code == HttpResponse.status_code:
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response["Content-Encoding"] = "gzip"
        else:
            response.content = gzip.decompress(response.content)
    return response


@require_safe
def picture(request: HttpRequest, code: str, kind: str = "badge") -> HttpResponse:
    state = lookups.state_of(code)

    def draw() -> bytes:
        from battles.rolls.presenters import pictures  # noqa: PLC0415 (Pillow and the fonts load only when needed)

        roll = Roll.objects.get(code=code)
        roll.withheld = state.withheld  # As the key says, even if it has just changed: it may change back.
        return (pictures.card if kind == "card" else pictures.badge)(outcome_of(roll), code)

    headers = {"Content-Type": "image/png"}
    if state.sealed or state.withheld:
        headers["Cache-Control"] = "no-store"
    return kept_reply(request, "rolls", (code, kind, state.sealed, state.withheld, state.void), draw, headers)


@require_safe
def receipt(request: HttpRequest, code: str) -> HttpResponse:
    roll = get_object_or_404(Roll.objects.with_receipts(), code=code)
    return HttpResponse(msgspec.json.encode(roll.receipt()), "application/json", headers=OPEN_TO_ALL)


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": public_keys()}, headers=OPEN_TO_ALL)


@require_safe
def tidied(request: HttpRequest, code: str, ending: str) -> HttpResponse:
    """Links come back from forums with a bracket or a full stop on the end."""
    return HttpResponsePermanentRedirect(f"/r/{code}{ending}")
