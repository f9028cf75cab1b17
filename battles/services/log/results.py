"""Carrying a battle's ending to its characters' sheets, and back again if it is undone."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import structs

from battles.models import Kind, Seat
from battles.policy.roster import Roster
from battles.services import seats
from characters.services import fighting
from pbpsite.notifications.services.notices import announce, notify
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.engine import FORFEITED
from pbpsite.rules.presenters import scene


def update(roster: Roster, before: AnyState | None, after: AnyState, now: datetime) -> None:
    battle, was_over = roster.battle, before is not None and before.over
    if before and was_over:
        for seat, fighter in _characters(roster, before):
            fighting.reopen(seat.character, battle.pk, fighter, now)
    present = {fighter.name for fighter in after.fighters}
    for seat in [seat for seat in roster.seats if seat.name not in present]:
        seats.give_up(roster, seat)  # their joining was undone
    if not after.over:
        return
    for seat, fighter in _characters(roster, after):
        result = {fighter.side: "won", DRAW: "draw"}.get(after.winner or "", "lost")
        opponents = _as_met_by(roster, seat, fighter, after)
        fighting.finish(seat.character, battle.pk, battle.title, result, fighter, opponents, now)
    if not was_over:
        text = f"{battle.title} is over. {scene.summary(after)}."
        involved = [*roster.participants, *filter(None, [roster.referee])]
        notify([member.user for member in involved], text, battle.get_absolute_url())
        announce(battle.community, text, battle.get_absolute_url())


def _characters(roster: Roster, state: AnyState) -> Iterator[tuple[Seat, Fighter]]:
    """In one fixed order, since each is locked in turn."""
    fighters = {fighter.name: fighter for fighter in state.fighters}
    for seat in sorted(roster.seats, key=lambda seat: seat.character_id):
        if not seat.npc and seat.name in fighters:
            yield seat, fighters[seat.name]


def _as_met_by(roster: Roster, seat: Seat, fighter: Fighter, state: AnyState) -> list[Fighter]:
    """The opponents. An NPC counts for a trial only if another GM played it, and the character stayed."""
    staffed = [
        each.name for each in roster.seats if each.npc and each.is_played and each.member != seat.member
    ]
    moves = roster.battle.entries.in_force().filter(fighter__in=staffed, kind__in=[Kind.MOVE, Kind.ORDER])
    moved = moves.exclude(author=seat.member).values_list("fighter", flat=True).distinct()
    fought = set() if fighter.out == FORFEITED else set(moved)
    return [
        structs.replace(each, npc=each.name in fought) for each in state.fighters if each.side != fighter.side
    ]
