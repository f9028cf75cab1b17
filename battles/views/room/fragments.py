"""The parts of a room that look the same to many readers, drawn once for each version of the battle."""

from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles import history
from battles.access import Viewer
from battles.models import Battle, Kind, LogEntry, Status
from battles.policy import posting
from battles.presenters import posts
from battles.presenters.battlefield import picture_of
from battles.presenters.visible_entries import visible
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import scene

RECENT = 12
CROWD = 6  # with more fighters, their summary would push the action form off a phone's screen


def scene_context(viewer: Viewer, state: AnyState) -> dict[str, Any]:
    view = scene.see(viewer.battle.system, state, gm=not viewer.hidden)
    teams: dict[str, list[scene.Card]] = {}
    for card in view.cards:
        if not (card.owner and card.out):
            teams.setdefault(card.side, []).append(card)
    players = {seat.name: seat for seat in viewer.roster.seats}
    return {
        "battle": viewer.battle,
        "scene": view,
        "crowded": sum(not (card.out or card.owner) and bool(card.vitals) for card in view.cards) > CROWD,
        "picture": view.track and picture_of(view.track),
        "result": scene.summary(state),
        "between_fights": state.over and viewer.battle.status == Status.RUNNING,
        "sides": [
            (sides.title(side), side == view.winner, [(card, players.get(card.name)) for card in cards])
            for side, cards in teams.items()
        ],
    }


def subject_context(viewer: Viewer, name: str | None) -> dict[str, Any]:
    """For a power's page: the card of the fighter whom it is about, and the field if there is one."""
    if name is None:
        return {}
    view = scene.see(viewer.battle.system, viewer.state, gm=not viewer.hidden, actor=name)
    cards = [card for card in view.cards if card.name == name]
    return {"cards": cards, "picture": cards and view.track and picture_of(view.track)}


def status(viewer: Viewer) -> SafeString:
    def context() -> dict[str, Any]:
        battle, roster = viewer.battle, viewer.roster
        waits = (
            battle.waits.exclude(due_at=None).select_related("member__user") if battle.deadline_hours else ()
        )
        return scene_context(viewer, viewer.state) | {
            "deadlines": [
                (wait, wait.member.absences.filter(ends_at__gt=wait.since, starts_at__lt=wait.due_at).last())
                for wait in waits
            ],
            "vacant": [
                seat
                for seat in roster.seats
                if not seat.is_played
                and (seat.name in viewer.state.waiting or viewer.state[seat.name].standing)
            ],
            "gm_plays": roster.has_stake(battle.gm_id),
        }

    return _cached(viewer, "status", context)


def fighters(viewer: Viewer) -> SafeString:
    return _cached(viewer, "fighters", lambda: scene_context(viewer, viewer.state))


def log(viewer: Viewer) -> SafeString:
    def context() -> dict[str, Any]:
        return {"battle": viewer.battle, "log": visible(recent(viewer.battle), viewer.hidden)}

    return _cached(viewer, "recent", context)


def latest(viewer: Viewer) -> SafeString:
    """What has just happened, for whoever must answer it."""

    def context() -> dict[str, Any]:
        moves = [entry for entry in recent(viewer.battle) if entry.kind != Kind.NOTE]
        return {"log": visible(moves[:1], viewer.hidden)}

    return _cached(viewer, "latest", context)


def own_post(viewer: Viewer) -> SafeString:
    """The reader's latest post, ready to paste, under the last thing that they did in it."""
    battle = viewer.battle

    def context() -> dict[str, Any]:
        entries = posts.latest_of(battle, viewer.member) if viewer.member else []
        if not entries or (entries[-1].kind == Kind.START and viewer.state.over):
            return {}
        in_person = [each for each in entries if each.kind != Kind.ORDER]
        entry = (in_person or entries[:1])[-1]
        return {
            "entry": entry,
            "fresh": entries[-1].number == battle.head,
            "grows": posting.grows(viewer.roster, viewer.state, entry),
            "texts": posts.texts(battle, entries),
            "log": visible(entries[entries.index(entry) :], viewer.hidden),
            "dialect": battle.community.dialect,
        }

    return _cached(viewer, "own_post", context, viewer.member and viewer.member.pk, battle.community.dialect)


def recent(battle: Battle) -> list[LogEntry]:
    return history.to_read(battle, battle.head - RECENT + 1, battle.head)[::-1]


def _cached(
    viewer: Viewer, part: str, context: Callable[[], dict[str, Any]], *depends_on: object
) -> SafeString:
    key = make_template_fragment_key(part, [viewer.cache_key, *depends_on])
    return SafeString(cache.get_or_set(key, lambda: render_to_string(f"battles/room/{part}.html", context())))
