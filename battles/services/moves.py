"""Making a move, in person or by standing order."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied

from battles.loaded import LoadedBattle
from battles.models import Battle, Kind, LogEntry, Seat
from battles.policy import freshness
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.communities.models import Member
from pbpsite.rules import engine
from pbpsite.rules.battle import entrants, stored
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import Limit

MOST_ANSWERS = 100  # by standing order to one move, after which people take over
MOVES = Limit("moves", times=1000, per=timedelta(minutes=1))

logger = logging.getLogger(__name__)


def act(
    loaded: LoadedBattle, command: Command, based_on: int, entry_context: EntryContext, now: datetime
) -> LogEntry:
    """`based_on` is the last entry that the player had seen. A resent form gets its first result."""
    with writing(loaded, now) as ledger:
        fighter = entrants.named(ledger.state, command.by or "")
        if not ledger.roster.controls(entry_context.author, fighter):
            raise PermissionDenied(f"You do not play {fighter.name}.")
        if first := freshness.already_made(ledger.battle, based_on, entry_context.author, entry_context.key):
            return first
        freshness.require(ledger.battle, based_on, fighter)
        MOVES.hit(entry_context.member.pk, now)
        entry = play(ledger, Kind.MOVE, entry_context, command)
        follow_orders(ledger, entry_context.nonce)
    return entry


def play(ledger: Ledger, kind: Kind, entry_context: EntryContext, command: Command) -> LogEntry:
    return ledger.play(kind, entry_context, partial(engine.play, ledger.system, ledger.state, command))


def set_orders(battle: Battle, member: Member, name: str, orders: dict[str, Any], now: datetime) -> None:
    with writing(battle, now) as ledger:
        seat = next((seat for seat in ledger.roster.seats_of(member) if seat.name == name), None)
        if seat is None:
            raise PermissionDenied(f"You do not play {name}.")
        seat.orders = stored.plain(orders)
        seat.save(update_fields=["orders"])
        follow_orders(ledger, b"")


def follow_orders(ledger: Ledger, nonce: bytes) -> None:
    """Answer for everyone who has left orders. Each answer is its own entry, on its own member's dice."""
    turns: dict[str, int] = {}
    for _ in range(MOST_ANSWERS):
        if not (answer := _next_answer(ledger)):
            return
        seat, command = answer
        if (state := ledger.state).turn == seat.name:
            turn = state[seat.name].turns
            if turns.setdefault(seat.name, turn) != turn and len(turns) > 1:
                return  # orders on both sides would otherwise fight the battle with nobody watching
        try:
            play(ledger, Kind.ORDER, EntryContext(seat.member, nonce=nonce), command)
        except Refusal:
            # The dice that brought us here must stand, so an order that cannot be carried out just waits.
            return
        except engine.RuleFaultError:
            logger.exception("A standing order could not be played in battle %s.", ledger.battle.pk)
            return


def _next_answer(ledger: Ledger) -> tuple[Seat, Command] | None:
    state, system = ledger.state, ledger.system
    if state.paused or state.questions or state.needs_gm:
        return None
    for fighter in map(state.__getitem__, state.waiting):
        seat = ledger.roster.seat_of(fighter)
        if seat and seat.orders and seat.is_played:
            command = system.standing_answer(state, fighter, stored.typed(seat.orders, system.Orders))
            if command:
                return seat, command
    return None
