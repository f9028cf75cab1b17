"""The battle room, and how it keeps itself up to date."""

from functools import cache as once
from typing import Any, cast

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from battles.access import Viewer, battle_to_watch, public_room
from battles.forms.instructions import RoundForm
from battles.forms.ticket import Ticket
from battles.presenters.ahead import Ahead
from battles.rolls.services.streams import current_stream
from battles.services import forum
from battles.services.lobby import runs
from battles.views import lobby
from battles.views.room import catching_up, fragments, open_requests
from battles.views.room.panel import Panel


@require_safe
def room(request: HttpRequest, battle_id: str) -> HttpResponse:
    """Visitors who follow a forum's link all get the same page, so it is drawn once for each version."""
    has_own_page = request.user.is_authenticated or request.GET or "HX-Target" in request.headers
    if has_own_page or get_messages(request) or not (public := public_room(battle_id)):
        return _room(request, battle_id)
    key = make_template_fragment_key("visitor", [request.path, *public])
    return cast("HttpResponse", cache.get_or_set(key, lambda: _room(request, battle_id)))


def _room(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_watch(request, battle_id)
    if not viewer.battle.started:
        return lobby.page(request, viewer)
    viewer.roster = fragments.roster(viewer)
    response = page(request, viewer, Panel.chosen(viewer, request.GET), untouched=True)
    opened = request.method == "GET" and "HX-Target" not in request.headers
    if viewer.member and opened and viewer.seen != viewer.battle.head:
        forum.mark_seen(viewer.battle, viewer.member)
    return response


@require_safe
def news(request: HttpRequest, battle_id: str, version: int) -> HttpResponse:
    """Asked every few seconds by every open room, so an idle public one costs one query and no session."""
    if (public := public_room(battle_id)) and public.version == version:
        return HttpResponse(status=204)
    viewer = battle_to_watch(request, battle_id)
    if viewer.battle.version == version:
        return HttpResponse(status=204)
    if "lobby" in request.GET:
        return HttpResponseClientRefresh()
    viewer.roster = fragments.roster(viewer)
    response = _render(request, "battles/room/news.html", _context(viewer) | {"is_news": True})
    return trigger_client_event(response, "moved", after="settle")


def page(
    request: HttpRequest, viewer: Viewer, panel: Panel | None, status: int = 200, *, untouched: bool = False
) -> HttpResponse:
    """The whole page, or for htmx the part that it asked for. An `untouched` panel holds nothing typed."""
    target = request.headers.get("HX-Target", "")
    context = _context(viewer) | {
        "panel": panel,
        "untouched": untouched,
        "focus": untouched and target == "panel",
    }
    parts = {"panel": "battles/room/panel.html", "room": "battles/room/room.html"}
    template = parts.get(target, "battles/room/page.html")
    if panel and viewer.member:
        context["stream"] = current_stream(viewer.member)
        context["ticket"] = panel.ticket
    response = _render(request, template, context | {"refused": status >= 400}, status)
    if status >= 400:
        response["HX-Reswap"] = "outerHTML show:none"  # room.js brings the reason into view instead
    return response


def _context(viewer: Viewer) -> dict[str, Any]:
    # Callables, so that a template that does not show a part does not draw it.
    return {
        "viewer": viewer,
        "battle": viewer.battle,
        "status": lambda: fragments.status(viewer),
        "fighters": lambda: fragments.fighters(viewer),
        "log": lambda: fragments.log(viewer),
        "catching_up": lambda: catching_up.news_for(viewer),
        "next_battle": lambda: catching_up.next_battle(viewer),
        "runs": lambda: runs(viewer.battle, viewer.member),
        "ahead": (ahead := Ahead(viewer)),
        "round_form": lambda: RoundForm(ahead.targets),
        "fresh_ticket": lambda: Ticket.fresh(viewer.battle),
        "awaited_others": lambda: _awaited_others(viewer),
        "sequel": lambda: viewer.battle.system.display.sequel(viewer.state),
        "open_requests": once(lambda: open_requests.open_to(viewer)),
    }


def _awaited_others(viewer: Viewer) -> list[str]:
    mine = {fighter.name for fighter in viewer.fighters}
    return [name for name in viewer.state.waiting if name not in mine]


def _render(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    response = render(request, template, context, status=status)
    # Going back must not bring up an old form, nor a fragment in place of the page.
    patch_cache_control(response, no_store=True)
    return response
