"""A catalog entry and its blocks, as plain data. An amount is text, such as "4" or "1d6 + magic"."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

ALWAYS, HIT = "always", "hit"


class Block(Struct, kw_only=True):
    on: Literal["target", "self"] = "target"
    when: str = HIT  # ALWAYS, HIT or one of the system's conditions
    chance: int = 100
    save: int | None = None


class Boost(Block):
    roll_bonus: int = 0
    sure_hit: bool = False
    multiplier: Fraction = Fraction(1)


class Damage(Block):
    amount: str


class Healing(Block):
    amount: str
    pool: str
    revives: bool = False


class StatChange(Block):
    stat: str
    by: int
    turns: int | None = None
    this_turn: bool = False  # on the user, the turn of use is the first of its turns


class OverTime(Block):
    amount: str
    name: str = ""
    heals: bool = False
    turns: int = 3


class LostAction(Block):
    loses: str
    turns: int = 1


class Cure(Block):
    effect: str = ""  # every harmful effect, if blank


class Passive(Struct):
    stat: str
    by: int
    on: Literal["self", "team", "enemies"] = "self"


class Cost(Struct):
    resource: str
    amount: int


class Requirement(Struct):
    stat: str
    least: int


class Ability(Struct, kw_only=True):
    name: str
    kind: str = ""
    text: str = ""
    keepsake: bool = False  # it does nothing in battle, and is never taken into one
    action: str = ""
    costs: list[Cost] = []
    uses: int | None = None  # in one battle
    cooldown: int = 0  # used on turn T, it is ready on turn T + cooldown
    consumed: bool = False
    quantity: int | None = None  # how many were brought, if it is consumed
    targets: Literal["enemy", "ally", "self", "anyone"] = "enemy"
    most_targets: int = 1
    requires: list[Requirement] = []
    classes: list[str] = []
    attack: str = ""  # one of the system's kinds of attack; without one, the blocks land at once
    any_range: bool = False
    boosts: list[Boost] = []
    damage: list[Damage] = []
    healing: list[Healing] = []
    stat_changes: list[StatChange] = []
    over_time: list[OverTime] = []
    lost_actions: list[LostAction] = []
    cures: list[Cure] = []
    passives: list[Passive] = []
    dice: str = ""  # rolled for whoever settles a free-text entry

    @property
    def blocks(self) -> list[Block]:
        """In the order in which they land: a cure makes room before anything new arrives."""
        return [
            *self.cures,
            *self.damage,
            *self.healing,
            *self.stat_changes,
            *self.over_time,
            *self.lost_actions,
        ]

    @property
    def turns_blocked(self) -> int | None:
        """The cooldown as people give it. With 0 it can be used once each turn."""
        return self.cooldown - 1 if self.cooldown else None

    @property
    def free_text(self) -> bool:
        return not (self.attack or self.blocks or self.passives)

    @property
    def revives(self) -> bool:
        return any(block.revives for block in self.healing)

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.quantity}" if self.quantity else self.name

    @property
    def usable(self) -> bool:
        return not self.keepsake and bool(self.attack or self.blocks or not self.passives)
