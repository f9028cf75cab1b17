"""Carrying a battle's ending to its characters' sheets, and back again if it is undone."""

from collections.abc import Iterator
from datetime import datetime

from django.dispatch import Signal
from msgspec import structs

from battles.models import Kind, Seat, Status
from battles.models.log_entry import UNATTENDED
from battles.policy.roster import Roster
from battles.services import seats
from characters.models import Result
from characters.services import fighting
from pbpsite.notifications.services.notices import announce, notify
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.engine import FORFEITED
from pbpsite.rules.presenters import scene

# Sent by a battle whose ending has changed or restored a sheet, with `character`, `before` and `now`.
sheet_changed = Signal()
# Sent by a battle that had ended and is under way again, with `now`. A receiver may refuse.
ending_undone = Signal()


def update(roster: Roster, before: AnyState | None, after: AnyState, now: datetime) -> None:
    battle = roster.battle
    had_ended, has_ended = battle.status == Status.OVER, battle.system.has_ended(after)
    battle.status = Status.OVER if has_ended else Status.RUNNING
    characters = [seat.character for seat, _ in _characters(roster, after)] if had_ended or has_ended else []
    sheets = {character: character.current.sheet for character in characters}
    if had_ended and not has_ended:
        ending_undone.send(battle, now=now)
    if before and had_ended:
        for seat, fighter in _characters(roster, before):
            fighting.reopen(seat.character, battle.pk, fighter, now)
    present = {fighter.name for fighter in after.fighters}
    for seat in [seat for seat in roster.seats if seat.name not in present]:
        seats.give_up(roster, seat)  # their joining was undone
    for seat in roster.seats:
        if seat.side != after[seat.name].side:
            seat.side = after[seat.name].side
            seat.save(update_fields=["side"])
    if has_ended:
        for seat, fighter in _characters(roster, after):
            result, opponents = _result(fighter, after), _as_met_by(roster, seat, fighter, after)
            fighting.finish(seat.character, battle.pk, battle.title, result, fighter, opponents, now)
    if has_ended and not had_ended:
        text = f"{battle.title} is over. {scene.summary(after)}."
        involved = [*roster.participants, *filter(None, [roster.referee])]
        notify([member.user for member in involved], text, battle.get_absolute_url())
        announce(battle.community, text, battle.get_absolute_url())
    for character, sheet in sheets.items():
        if character.current.sheet != sheet:
            sheet_changed.send(battle, character=character, before=sheet, now=now)


def _result(fighter: Fighter, state: AnyState) -> Result:
    if fighter.out == FORFEITED:
        return Result.FORFEITED
    return {fighter.side: Result.WON, DRAW: Result.DRAW}.get(state.winner or "", Result.LOST)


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
    moves = roster.battle.entries.in_force().filter(fighter__in=staffed, kind__in=[Kind.MOVE, *UNATTENDED])
    moved = moves.exclude(author=seat.member).values_list("fighter", flat=True).distinct()
    fought = set() if fighter.out == FORFEITED else set(moved)
    return [
        structs.replace(each, npc=each.name in fought) for each in state.fighters if each.side != fighter.side
    ]
