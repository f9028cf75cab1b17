"""Playing on from a move, for as long as whoever is awaited has said beforehand what to do."""

import logging
import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import DatabaseError, transaction

from battles.models import AutomaticRun, Battle, Kind, Seat
from battles.policy import npcs
from battles.services.automatic import kept_moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.notifications.services.notices import tell_about
from pbpsite.rules import engine
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.rules.tactics import left_moves

# Entries in a row that no person chose, after which the battle waits for one.
UNATTENDED_AT_LEAST, UNATTENDED_FOR_EACH_FIGHTER = 40, 12
CPU_SECONDS = 0.25  # for one transaction. The periodic job plays the rest
BATCH = 10

logger = logging.getLogger(__name__)


class NextMove(NamedTuple):
    kind: Kind
    seat: Seat
    command: Command


def follow(ledger: Ledger, nonce: bytes) -> None:
    """After something that a person did. Each step is an entry of its own."""
    ledger.battle.unattended = 0
    _Run(ledger, nonce).play()


def follow_for(ledger: Ledger, seats: list[Seat], nonce: bytes = b"") -> None:
    """After a change to what some seats are to do, which is no reason to set anyone else going."""
    if ledger.battle.started and any(
        ledger.roster.seat_of(ledger.state[name]) in seats for name in ledger.state.waiting
    ):
        follow(ledger, nonce)


def finish_all(now: datetime) -> None:
    """A periodic job: the next stretch of each chain that was too long for its request."""
    busy = Battle.objects.filter(chain=AutomaticRun.BUSY, withheld=False).select_related("community")
    for battle in busy.order_by("active_at")[:BATCH]:
        try:
            with writing(battle, now) as ledger:
                if ledger.battle.chain == AutomaticRun.BUSY and not ledger.battle.withheld:
                    _Run(ledger, b"").play()
        except Exception:
            logger.exception("Automatic moves could not be saved in battle %s.", battle.pk)
            with transaction.atomic():
                busy.filter(pk=battle.pk).redraw()
                busy.filter(pk=battle.pk).update(chain=AutomaticRun.HELD)
                _report_fault(battle)


def _report_fault(battle: Battle) -> None:
    tell_about(battle, battle.gms, "the site could not play an automatic move. Please see to it.")


@dataclass
class _Run:
    ledger: Ledger
    nonce: bytes
    turns: dict[str, int] = field(default_factory=dict)  # the first that each fighter has had in it

    def play(self) -> None:
        battle = self.ledger.battle
        try:
            battle.chain = self._play()
        except DatabaseError:
            raise
        except Exception:
            # The dice that brought us here must stand, or a fault would be a free re-roll.
            logger.exception("An automatic move could not be played in battle %s.", battle.pk)
            battle.chain = AutomaticRun.HELD
            _report_fault(battle)

    def _play(self) -> AutomaticRun:
        ledger, battle, began = self.ledger, self.ledger.battle, time.thread_time()
        most = max(UNATTENDED_AT_LEAST, UNATTENDED_FOR_EACH_FIGHTER * len(ledger.roster.seats))
        spent = 0.0  # before the step in hand, so that each run plays at least one
        while step := self._next():
            if step.kind != Kind.ADVANCE and battle.unattended >= most:
                return AutomaticRun.RESTING
            # An answer stays with the move that it answers.
            if step.kind != Kind.ORDER and spent > CPU_SECONDS:
                return AutomaticRun.BUSY
            try:
                self._take(step)
            except Refusal:
                break  # an order that cannot be carried out just waits
            spent = time.thread_time() - began
        return AutomaticRun.IDLE

    def _take(self, step: NextMove) -> None:
        ledger, (kind, seat, command) = self.ledger, step
        state, name = ledger.state, command.by or ""
        by_tactics = kind != Kind.ADVANCE and npcs.answers_by_itself(ledger.battle, seat, state)
        author = None if by_tactics or kind == Kind.AUTO else seat.member
        entry = ledger.play(
            kind, EntryContext(author, nonce=self.nonce), partial(engine.play, ledger.system, state, command)
        )
        ledger.battle.unattended = 0 if kind == Kind.ADVANCE else ledger.battle.unattended + 1
        if state.turn == name:
            self.turns.setdefault(name, state[name].turns)
        if kind == Kind.ORDER:
            return
        if name == seat.name:
            kept_moves.note_played(seat, state[name].turns)
        if entry.post == entry.number and entry.poster_id == seat.member_id and seat.is_played:
            whose = "the NPCs have moved" if seat.npc else f"the move that you left for {name} is played"
            ledger.tell_if_away(seat.member, f"{whose}. Your post is ready.")

    def _next(self) -> NextMove | None:
        ledger, state = self.ledger, self.ledger.state
        if state.paused or state.questions or state.needs_gm or ledger.battle.withheld:
            return None
        for fighter in map(state.__getitem__, state.waiting):
            if (seat := ledger.roster.seat_of(fighter)) and (step := self._step_of(seat, fighter)):
                return step
        return None

    def _step_of(self, seat: Seat, fighter: Fighter) -> NextMove | None:
        """Orders answer what is aimed at a fighter. Otherwise a move that was left outranks them."""
        sources = [self._left, self._ordered, self._by_tactics]
        if self.ledger.state.hits_on(fighter):
            sources[:2] = self._ordered, self._left
        return next(filter(None, (source(seat, fighter) for source in sources)), None)

    def _left(self, seat: Seat, fighter: Fighter) -> NextMove | None:
        command = seat.is_played and not fighter.owner and kept_moves.due(self.ledger, seat)
        return NextMove(Kind.ADVANCE, seat, command) if command else None

    def _ordered(self, seat: Seat, fighter: Fighter) -> NextMove | None:
        ledger, state = self.ledger, self.ledger.state
        again = state.turn == fighter.name and self.turns.get(fighter.name, fighter.turns) != fighter.turns
        if again and len(self.turns) > 1:
            return None  # orders would otherwise fight the whole battle with nobody watching
        orders = npcs.orders_in_force(ledger.battle, seat, state)
        command = orders is not None and ledger.system.standing_answer(state, fighter, orders)
        return NextMove(Kind.ORDER, seat, command) if command else None

    def _by_tactics(self, seat: Seat, fighter: Fighter) -> NextMove | None:
        battle, state = self.ledger.battle, self.ledger.state
        if not npcs.answers_by_itself(battle, seat, state):
            return None
        moving = left_moves.is_turn_of(self.ledger.system, state, fighter.name)
        if moving and not npcs.moves_by_itself(battle, seat, state):
            return None
        command = npcs.choice(battle, seat, state, fighter.name)
        return NextMove(Kind.AUTO if moving else Kind.ORDER, seat, command) if command else None
