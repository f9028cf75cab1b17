"""A roll's page, pictures and receipt. They open for whoever holds the address."""

import gzip
from functools import partial

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.presenters.neighbours import REACH
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.views.roll_page import State, contents
from pbpsite.communities.access import membership
from pbpsite.communities.models import Community
from pbpsite.web import stencils
from pbpsite.web.byte_cache import ByteCache
from pbpsite.web.prepared import Prepared, Slot

TEMPLATE = "rolls/permalink.html"
PAGES, PICTURES = ByteCache(4 * 2**20), ByteCache(8 * 2**20)

_STATE = Prepared(
    lambda: Roll.objects.filter(code=Slot("code")).values_list(
        *("stream", "number", "stream__number", "stream__revision", "voided_by__user__username"),
        *("community__slug", "community__name", "community__public", "community__dialect"),
    )
)
_CONCEALMENT = Prepared(lambda: Roll.objects.filter(code=Slot("code")).values_list("sealed", "withheld"))
_WITH_RECEIPT = Prepared(lambda: Roll.objects.with_receipts().filter(code=Slot("code")))


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    state = _state(code)
    if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
        member = membership(request, Community.objects.get(slug=state.slug))
        shape, texts = contents(state, member)
        response = render(request, TEMPLATE, stencils.context_of(shape | {"member": member}, texts))
        response["Cache-Control"] = "private, no-cache"
        return response
    packed = PAGES.fetch((code, state), partial(_visitors_page, state))
    headers = {"Cache-Control": "no-cache", "Vary": "Cookie, Accept-Encoding"}
    if "gzip" not in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(gzip.decompress(packed), headers=headers)
    return HttpResponse(packed, headers={**headers, "Content-Encoding": "gzip"})


@require_safe
def picture(request: HttpRequest, code: str, kind: str = "badge") -> HttpResponse:
    concealment = _CONCEALMENT.first(code=code)
    if concealment is None:
        raise Http404
    png = PICTURES.fetch((code, kind, concealment), partial(_draw, code, kind, *concealment))
    # Even an open roll's picture is kept only briefly, as its label may yet be withheld.
    keeping = "no-store" if any(concealment) else "public, max-age=600"
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": keeping})


@require_safe
def receipt(request: HttpRequest, code: str) -> HttpResponse:
    headers = {"Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}
    return HttpResponse(msgspec.json.encode(_roll(code).receipt()), "application/json", headers=headers)


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    headers = {"Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}
    return JsonResponse({"keys": public_keys()}, headers=headers)


@require_safe
def tidied(request: HttpRequest, code: str, ending: str) -> HttpResponse:
    """Links come back from forums with a bracket or a full stop on the end."""
    return HttpResponsePermanentRedirect(f"/r/{code}{ending}")


def _state(code: str) -> State:
    row = _STATE.first(code=code)
    if row is None:
        raise Http404
    stream, number, head, *rest = row
    return State(stream, number, min(head, number + REACH), *rest)


def _roll(code: str) -> Roll:
    if roll := _WITH_RECEIPT.first(code=code):
        return roll
    raise Http404


def _draw(code: str, kind: str, sealed: bool, withheld: bool) -> bytes:
    from battles.rolls.presenters import pictures  # noqa: PLC0415 (Pillow and the fonts load only when needed)

    roll = _roll(code)
    roll.sealed, roll.withheld = sealed, withheld  # As the cache's key says, even if it has just changed.
    return (pictures.card if kind == "card" else pictures.badge)(outcome_of(roll), code)


def _visitors_page(state: State) -> bytes:
    shape, texts = contents(state, None)
    shape |= {"visitor": True, "messages": ()}
    return gzip.compress(stencils.render(TEMPLATE, shape, texts).encode(), compresslevel=1, mtime=0)
