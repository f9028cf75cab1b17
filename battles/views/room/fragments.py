"""The parts of a room that look the same to many readers, drawn once for each version of the battle."""

from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles import history
from battles.access import Viewer
from battles.models import Status
from battles.policy.roster import Roster, seats_in
from battles.presenters.battlefield import picture_of
from battles.presenters.visible_entries import visible
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import scene

RECENT = 6
CROWD = 3  # with more fighters, a phone shows their health and folds the rest away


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
        "portraits": viewer.roster.portraits,
        "crowded": sum(map(len, teams.values())) > CROWD,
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
    return {
        "cards": cards,
        "portraits": viewer.roster.portraits,
        "picture": cards and view.track and picture_of(view.track),
    }


def roster(viewer: Viewer) -> Roster:
    """Only for drawing. The reader's own rights come from their membership, which is read every time."""
    battle = viewer.battle
    seats = cache.get_or_set(f"seats:{battle.pk}:{battle.version}", lambda: seats_in(battle))
    return Roster.of(battle, seats)


def status(viewer: Viewer) -> SafeString:
    def context() -> dict[str, Any]:
        battle, roster = viewer.battle, viewer.roster
        due = battle.waits.exclude(due_at=None).select_related("member__user").order_by("due_at")
        waits = due if battle.deadline_hours and not viewer.state.over else ()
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

    return cached(viewer, "status", context)


def fighters(viewer: Viewer) -> SafeString:
    return cached(viewer, "fighters", lambda: scene_context(viewer, viewer.state))


def log(viewer: Viewer) -> SafeString:
    def context() -> dict[str, Any]:
        battle = viewer.battle
        recent = history.to_read(battle, battle.head - RECENT + 1, battle.head)
        return {"battle": battle, "log": visible(reversed(recent), viewer.hidden)}

    return cached(viewer, "recent", context)


def cached(
    viewer: Viewer, part: str, context: Callable[[], dict[str, Any]], *depends_on: object
) -> SafeString:
    key = make_template_fragment_key(part, [viewer.cache_key, *depends_on])
    return SafeString(cache.get_or_set(key, lambda: render_to_string(f"battles/room/{part}.html", context())))
