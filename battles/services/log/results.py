"""Carrying a battle's ending to its characters' sheets, and back again if it is undone."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.dispatch import Signal
from msgspec import structs

from battles.models import Kind, Seat, Status
from battles.models.log_entry import UNATTENDED
from battles.policy import npcs
from battles.policy.roster import Roster
from battles.services import seats
from characters.models import BattleResult
from characters.services import fighting
from pbpsite.notifications.services.notices import announce, notify
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.engine import FORFEITED
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from pbpsite.web.withholdable import original

# Sent by a battle when the sheet that its ending would leave changes,
# with `seat`, `before`, `after` and `now`.
sheet_changing = Signal()
# Sent by a battle whose withheld title has been copied, into its characters' records or into `rematch`.
title_copied = Signal()


def update(roster: Roster, before: AnyState | None, after: AnyState, now: datetime) -> None:
    battle = roster.battle
    had_ended, has_ended = battle.status == Status.OVER, battle.system.has_ended(after)
    battle.status = Status.OVER if has_ended else Status.RUNNING
    if before and had_ended:
        for seat, fighter in _characters(roster, before):
            if not has_ended:
                _require_same_player(seat)
            fighting.reopen(seat.character, battle.pk, fighter, now)
    present = {fighter.name for fighter in after.fighters}
    for seat in [seat for seat in roster.seats if seat.name not in present]:
        seats.give_up(roster, seat)  # their joining was undone
    for seat in roster.seats:
        if seat.side != after[seat.name].side:
            seat.side = after[seat.name].side
            seat.save(update_fields=["side"])
    if has_ended:
        title = original(battle, "title") if battle.title_withheld else battle.title
        for seat, fighter in _characters(roster, after):
            result, opponents = _result(fighter, after), _as_met_by(roster, seat, fighter, after)
            fighting.finish(seat.character, battle.pk, title, result, fighter, opponents, now)
    if has_ended and not had_ended:
        text = f"{battle.title} is over. {scene.summary(after)}."
        involved = [*roster.participants, *filter(None, [roster.referee])]
        notify([member.user for member in involved], text, battle.get_absolute_url())
        announce(battle.community, text, battle.get_absolute_url())
    if battle.title_withheld and (had_ended or has_ended):
        title_copied.send(battle)
    if before:
        _tell_other_battles(roster, before, after, now)


def _require_same_player(seat: Seat) -> None:
    """Or whoever played a character before it changed hands would fight on with it."""
    if seat.is_played and not seat.character.is_played_by(seat.member):
        raise Refusal(
            f"{seat.name} is now {seat.character.member}'s. "
            f"A GM can hand them back to {seat.member}, and then undo."
        )


def _tell_other_battles(roster: Roster, before: AnyState, after: AnyState, now: datetime) -> None:
    """At once, since this battle may go on for days."""
    system, earlier = roster.battle.system, {fighter.name: fighter for fighter in before.fighters}
    for seat, fighter in _characters(roster, after):
        sheet = stored.typed(fighter.sheet, system.Sheet)  # a rule set's fighter holds it as plain data
        old, new = (
            system.sheets.after_battle(sheet, each) for each in (earlier.get(seat.name, fighter), fighter)
        )
        if old != new:
            sheet_changing.send(roster.battle, seat=seat, before=old, after=new, now=now)


def _result(fighter: Fighter, state: AnyState) -> BattleResult:
    if fighter.out == FORFEITED:
        return BattleResult.FORFEITED
    return {fighter.side: BattleResult.WON, DRAW: BattleResult.DRAW}.get(
        state.winner or "", BattleResult.LOST
    )


def _characters(roster: Roster, state: AnyState) -> Iterator[tuple[Seat, Fighter]]:
    """In one fixed order, since each is locked in turn."""
    fighters = {fighter.name: fighter for fighter in state.fighters}
    for seat in sorted(roster.seats, key=lambda seat: seat.character_id):
        if not seat.npc and seat.name in fighters:
            yield seat, fighters[seat.name]


def _as_met_by(roster: Roster, seat: Seat, fighter: Fighter, state: AnyState) -> list[Fighter]:
    """The opponents. An NPC counts for a trial only if another GM played it, and the character stayed.

    Its tactics count as that GM's play if they ran the battle, and not if it was fought with no GM present.
    """
    staffed = [each for each in roster.seats if each.npc and each.is_played and each.member != seat.member]
    attended = [each.name for each in staffed if not npcs.is_unattended(roster.battle, each)]
    chosen = Q(kind__in=[Kind.MOVE, *UNATTENDED], author__isnull=False) & ~Q(author=seat.member)
    run = Q(kind=Kind.AUTO, fighter__in=attended) & ~Q(poster=seat.member)
    moves = roster.battle.entries.in_force().filter(chosen | run, fighter__in=[each.name for each in staffed])
    moved = moves.values_list("fighter", flat=True).distinct()
    fought = set() if fighter.out == FORFEITED else set(moved)
    return [
        structs.replace(each, npc=each.name in fought) for each in state.fighters if each.side != fighter.side
    ]
