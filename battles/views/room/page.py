"""The battle room, and how it keeps itself up to date."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from battles.access import Viewer, battle_to_watch
from battles.models import Battle
from battles.rolls.models import Stream
from battles.rolls.services.streams import current_stream
from battles.views import lobby
from battles.views.gm import open_requests
from battles.views.room import fragments
from battles.views.room.panel import Panel
from pbpsite.communities.models import Member
from pbpsite.web import stencils
from pbpsite.web.prepared import Prepared, Slot

PUBLIC_VERSION = Prepared(
    lambda: Battle.objects.filter(pk=Slot("id"), community__public=True).values_list("version")
)


@require_safe
def room(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_watch(request, battle_id)
    if not viewer.battle.started:
        return lobby.page(request, viewer)
    return page(request, viewer, Panel.chosen(viewer, request.GET), untouched=True)


@require_safe
def news(request: HttpRequest, battle_id: str, version: int) -> HttpResponse:
    """Asked every few seconds by every open room, so an idle public one costs one query and no session."""
    if PUBLIC_VERSION.first(id=battle_id) == (version,):
        return HttpResponse(status=204)
    viewer = battle_to_watch(request, battle_id)
    if viewer.battle.version == version:
        return HttpResponse(status=204)
    if "lobby" in request.GET:
        return HttpResponseClientRefresh()
    response = _render(request, "battles/room/news.html", _context(viewer) | {"is_news": True})
    return trigger_client_event(response, "moved", after="settle")


def page(
    request: HttpRequest, viewer: Viewer, panel: Panel | None, status: int = 200, *, untouched: bool = False
) -> HttpResponse:
    """The whole page, or for htmx the part that it asked for. An `untouched` panel holds nothing typed."""
    context = _context(viewer) | {"panel": panel}
    parts = {"panel": "battles/room/controls.html", "room": "battles/room/room.html"}
    template = parts.get(request.headers.get("HX-Target", ""), "battles/room/page.html")
    if panel and viewer.member:
        context["stream"] = stream = current_stream(viewer.member)
        context["ticket"] = panel.ticket
        if untouched:
            context["kept_panel"] = _kept_panel(request, viewer.member, panel, stream)
    response = _render(request, template, context | {"refused": status >= 400}, status)
    if status >= 400:
        response["HX-Reswap"] = "outerHTML show:none"  # room.js brings the reason into view instead
    return response


def _kept_panel(request: HttpRequest, member: Member, panel: Panel, stream: Stream) -> SafeString:
    """Drawn once for each version of the battle, with blanks for what is new in every request."""
    viewer, focus = panel.viewer, request.headers.get("HX-Target") == "panel"
    texts = {
        "csrf_token": get_token(request),
        "ticket.based_on": str(panel.ticket.based_on),
        "ticket.key": panel.ticket.key,
        "stream.pk": stream.pk,
        "stream.number": str(stream.number),
        "stream.commitment": stream.commitment,
    }

    def context() -> dict[str, Any]:
        known = _context(viewer) | {"panel": panel, "community": member.community, "focus": focus}
        return stencils.context_of(known, {name: stencils.blank(name) for name in texts})

    reader = (member.pk, member.role, member.community.slug)
    return stencils.fill(fragments.drawn(viewer, "panel", context, reader, panel.query, focus), texts)


def _context(viewer: Viewer) -> dict[str, Any]:
    # Callables, so that a template that does not show a part does not draw it.
    return {
        "viewer": viewer,
        "battle": viewer.battle,
        "tab": "battles",
        "status": lambda: fragments.status(viewer),
        "fighters": lambda: fragments.fighters(viewer),
        "latest": lambda: fragments.latest(viewer),
        "log": lambda: fragments.log(viewer),
        "own_post": lambda: fragments.own_post(viewer) if viewer.may_propose else "",
        "awaited_others": lambda: _awaited_others(viewer),
        "sequel": lambda: viewer.battle.system.display.sequel(viewer.state),
        "open_requests": lambda: open_requests.open_to(viewer),
    }


def _awaited_others(viewer: Viewer) -> list[str]:
    mine = {fighter.name for fighter in viewer.fighters}
    return [name for name in viewer.state.waiting if name not in mine]


def _render(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    response = render(request, template, context, status=status)
    # Going back must not bring up an old form, nor a fragment in place of the page.
    patch_cache_control(response, no_store=True)
    return response
