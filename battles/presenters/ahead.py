"""What one member has said, or could say, about their fighters' coming turns. Nobody else is shown it."""

import logging
from dataclasses import dataclass
from functools import cached_property, partial

from django.core.cache import cache

from battles.access import Viewer
from battles.models import AutomaticRun, KeptMove, NpcPlay, Seat, Status
from battles.policy import npcs
from pbpsite.rules.tactics.left_moves import LeftMove

MOST_PROPOSALS = 8  # each takes many rehearsals

logger = logging.getLogger(__name__)


@dataclass
class Ahead:
    viewer: Viewer

    @cached_property
    def _seats(self) -> list[Seat]:
        viewer = self.viewer
        seats = viewer.roster.seats_of(viewer.member) if viewer.battle.status == Status.RUNNING else []
        return [seat for seat in seats if viewer.state.winner is None and viewer.state[seat.name].standing]

    @cached_property
    def kept(self) -> dict[str, KeptMove]:
        """By fighter, those that have not been played."""
        found = ((seat.name, seat.read_kept_move(self.viewer.state)) for seat in self._seats)
        return {name: kept for name, kept in found if kept and kept.turn is None}

    @property
    def could_leave(self) -> list[str]:
        state = self.viewer.state
        return [
            seat.name
            for seat in self._seats
            if not (seat.npc or seat.name in state.waiting)
            and not (seat.name in self.kept and self.kept[seat.name].is_waiting)
        ]

    @property
    def runs_npcs(self) -> bool:
        return any(seat.npc for seat in self._seats)

    @cached_property
    def awaiting_word(self) -> list[Seat]:
        return npcs.awaiting_word(self.viewer.roster, self.viewer.state, self.viewer.member)

    @property
    def targets(self) -> list[str]:
        return npcs.enemies_of(self.awaiting_word, self.viewer.state)

    @property
    def is_busy(self) -> bool:
        return self.viewer.battle.chain == AutomaticRun.BUSY

    @property
    def may_carry_on(self) -> bool:
        return npcs.may_carry_on(self.viewer.roster, self.viewer.state, self.viewer.member)

    @cached_property
    def proposals(self) -> dict[str, str]:
        """What each NPC would do as the battle stands."""
        battle = self.viewer.battle
        if not battle.system.has_tactics:
            return {}
        seats = [seat for seat in self.awaiting_word if npcs.play_of(battle, seat) == NpcPlay.PROPOSED]
        keyed = (
            (seat, f"proposal:{battle.pk}:{seat.pk}:{battle.version}") for seat in seats[:MOST_PROPOSALS]
        )
        return {seat.name: str(cache.get_or_set(key, partial(self._of, seat))) for seat, key in keyed}

    def _of(self, seat: Seat) -> str:
        battle, name = self.viewer.battle, seat.name
        try:
            turn = npcs.next_turn(battle.system, self.viewer.state, name)
            if command := npcs.choice(battle, seat, turn, name):
                return npcs.described(battle.system, turn, name, LeftMove(command.do, command.args))
        except Exception:  # the GM needs the room most when the rules are at fault
            logger.exception("A move could not be proposed in battle %s.", battle.pk)
        return "Tactics have no move to propose"
