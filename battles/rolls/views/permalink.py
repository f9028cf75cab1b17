"""A roll's page, pictures and receipt. They open for whoever holds the address."""

import gzip
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.presenters.roll_page import roll_page
from battles.rolls.presenters.tries import REACH
from pbpsite.appearance.kept import kept_reply
from pbpsite.communities.access import membership

TEMPLATE = "rolls/permalink.html"
OPEN_TO_ALL = {"Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}

# Forum readers run this for every link and badge, and the ORM takes longer to write it than to send the page.
STATE = """
    SELECT stream.revision, CASE WHEN stream.number < roll.number + %s THEN stream.number END,
        community.slug, community.name, community.public, community.dialect, voider.username,
        community.logo || community.accent_colour || community.backdrop_colour || community.headings,
        roll.sealed, roll.withheld, roll.voided_at IS NOT NULL
    FROM rolls_roll roll
    JOIN rolls_stream stream ON stream.id = roll.stream_id
    JOIN communities_community community ON community.id = roll.community_id
    LEFT JOIN communities_member member ON member.id = roll.voided_by_id
    LEFT JOIN communities_user voider ON voider.id = member.user_id
    WHERE roll.code = %s
"""


class State(NamedTuple):
    """All that can change on a roll's page. Each request reads it, so no server's copy is stale."""

    revision: int
    latest: int | None  # The member's latest roll, for as long as that could be another try.
    slug: str
    name: str
    public: bool
    dialect: str
    voided_by: str | None
    look: str
    sealed: bool
    withheld: bool
    void: bool


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
        roll = _roll(code)
        response = render(request, TEMPLATE, roll_page(roll, membership(request, roll.community)))
        response["Cache-Control"] = "private, no-cache"
        return response

    def draw() -> bytes:
        html = render_to_string(TEMPLATE, roll_page(_roll(code), None) | {"visitor": True})
        return gzip.compress(html.encode(), compresslevel=1, mtime=0)

    response = kept_reply(request, "rolls", (code, _state(code)), draw, {"Vary": "Cookie, Accept-Encoding"})
    if response.status_code == HttpResponse.status_code:
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response["Content-Encoding"] = "gzip"
        else:
            response.content = gzip.decompress(response.content)
    return response


@require_safe
def picture(request: HttpRequest, code: str, kind: str = "badge") -> HttpResponse:
    state = _state(code)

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
    return HttpResponse(msgspec.json.encode(_roll(code).receipt()), "application/json", headers=OPEN_TO_ALL)


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": public_keys()}, headers=OPEN_TO_ALL)


@require_safe
def tidied(request: HttpRequest, code: str, ending: str) -> HttpResponse:
    """Links come back from forums with a bracket or a full stop on the end."""
    return HttpResponsePermanentRedirect(f"/r/{code}{ending}")


def _state(code: str) -> State:
    with connection.cursor() as cursor:
        cursor.execute(STATE, [REACH, code])
        for row in cursor.fetchall():
            return State(*row)
    raise Http404


def _roll(code: str) -> Roll:
    return get_object_or_404(Roll.objects.select_related("previous", "community"), code=code)
