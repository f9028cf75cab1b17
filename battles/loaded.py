"""A battle as it was loaded, with its costly parts read when first needed and then kept."""

from dataclasses import dataclass
from functools import cached_property

from battles.models import Battle
from battles.policy.roster import Roster
from pbpsite.rules.battle.state import AnyState


@dataclass
class LoadedBattle:
    battle: Battle

    @cached_property
    def roster(self) -> Roster:
        return Roster.of(self.battle)

    @cached_property
    def state(self) -> AnyState:
        return self.battle.read_state()
