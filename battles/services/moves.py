"""Making a move in person."""

from datetime import datetime
from functools import partial

from django.core.exceptions import PermissionDenied

from battles.loaded import LoadedBattle
from battles.models import Kind, LogEntry
from battles.policy import freshness
from battles.services.automatic import chain, kept_moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import MOVES, Ledger, writing
from pbpsite.rules import engine
from pbpsite.rules.commands import Command
from pbpsite.rules.joining import entrants
from pbpsite.rules.tactics import left_moves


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
        seat = ledger.roster.seat_of(fighter)
        if seat and seat.kept_move and left_moves.is_turn_of(ledger.system, ledger.state, seat.name):
            kept_moves.keep(seat, None)  # they have taken the turn into their own hands
        entry = play(ledger, Kind.MOVE, entry_context, command)
        chain.follow(ledger, entry_context.nonce)
    return entry


def play(ledger: Ledger, kind: Kind, entry_context: EntryContext, command: Command) -> LogEntry:
    return ledger.play(kind, entry_context, partial(engine.play, ledger.system, ledger.state, command))
