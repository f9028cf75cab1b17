"""Keeping a character's battles in step: a death ticket that is spent in one is gone from the others.

A sheet changes only when a battle ends, and each battle holds its own copy from the time of joining.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from battles.models import Battle, Kind, Seat, Status
from battles.services import moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal


def to_other_battles(source: Battle, seat: Seat, before: Any, after: Any, now: datetime) -> None:
    for other in _elsewhere(source, seat):
        with suppress(Refusal), writing(other.battle, now) as ledger:
            _carry(ledger, other, before, after)


def catch_up(ledger: Ledger, seats: Iterable[Seat], ending: AnyState | None = None) -> None:
    """For fighters who stand as they joined. `ending` is this battle's own, if it is still on the sheets."""
    system = ledger.system
    present = {fighter.name: fighter for fighter in ledger.state.fighters}
    for seat in [each for each in seats if not each.npc and each.name in present]:
        character = seat.character
        if character.system is not system:
            continue
        sheet = stored.typed(character.current.sheet, system.Sheet)
        if ending:
            sheet = system.sheets.undo_battle(sheet, ending[seat.name])
        for other in _elsewhere(ledger.battle, seat):
            sheet = system.sheets.after_battle(sheet, other.battle.read_state()[other.name])
        _carry(ledger, seat, present[seat.name].sheet, sheet)


def after_undo(ledger: Ledger, undo: int, before: AnyState) -> None:
    """Going back in one battle does not give back what was spent in another."""
    carried = ledger.battle.entries.filter(kind=Kind.POWER, author=None)
    if carried.filter(undone_by=undo).exists() and not carried.in_force().exists():
        catch_up(ledger, ledger.roster.seats, before if ledger.battle.status == Status.OVER else None)


def _elsewhere(battle: Battle, seat: Seat) -> QuerySet[Seat]:
    alike = {"battle__system_key": battle.system_key, "battle__ruleset": battle.ruleset_id}
    others = Seat.objects.filter(character=seat.character_id, battle__status=Status.RUNNING, **alike)
    return others.exclude(battle=battle).select_related("battle__community")


def _carry(ledger: Ledger, seat: Seat, before: Any, after: Any) -> None:
    if power := ledger.system.sheets.carry_over(before, after, ledger.state[seat.name]):
        entry_context = EntryContext(None, reason=f"{seat.name}'s sheet has changed outside this battle.")
        moves.play(ledger, Kind.POWER, entry_context, Command(None, *power))
