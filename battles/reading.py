"""A battle as it was loaded, with its costly parts read when first needed and then kept."""

from dataclasses import dataclass
from functools import cached_property

from battles.cast import Cast
from battles.models import Battle
from pbpsite.rules.state import AnyState


@dataclass
class Reading:
    battle: Battle

    @cached_property
    def cast(self) -> Cast:
        return Cast.of(self.battle)

    @cached_property
    def state(self) -> AnyState:
        return self.battle.read_state()
