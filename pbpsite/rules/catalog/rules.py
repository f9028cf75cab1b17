"""What the blocks mean in one system: its vocabulary, and the hooks that fit an entry into a turn."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Generic

from pbpsite.rules.abilities import Ability, Cost
from pbpsite.rules.battle import effects
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Effect, F, Rider, S
from pbpsite.rules.catalog import riders
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Fields, Options
from pbpsite.rules.numbers import capitalised, show
from pbpsite.rules.working import noted


class CatalogRules(ABC, Generic[S, F]):
    """In each vocabulary the first option is the default, and an empty one takes its block off the form."""

    kinds: Options  # {"special": "Special", "item": "Item"}
    actions: Options  # {"full": "a full action", "free": "no action"}
    attacks: Options  # {"weapon": "a weapon attack"}
    bare_attacks: Collection[str] = ()  # those that deal no damage but an entry's own
    stats: Options  # what effects can change; the rules must read each with `Play.stat`
    resources: Options = {}  # pools, unless `shortfall` and `pay` say otherwise
    healable: Options = {}  # the pools that healing can fill, if not all of them
    losses: Options = {"turn": "the turn"}
    conditions: Options = {}  # beyond a plain hit: {"undodged": "if it is not dodged at all"}
    sheet_numbers: Options = {}  # sheet fields that requirements and amounts may name
    classes: Options = {}
    rolls_to_hit: bool = True  # whether a roll bonus and a sure hit mean anything
    healing_always_revives: bool = False
    has_range: bool = False
    saving_is_a_choice: bool = False  # an attack's riders keep their `save` for the system to ask
    secret: bool = False  # using an entry is a secret choice, which the system plays later
    rule: str = ""  # the anchor on the rules page

    @abstractmethod
    def examples(self) -> Sequence[dict[str, Any]]:
        """A small starter catalog, as its form would give it."""

    def price(self, ability: Ability) -> str:
        """What follows "Takes", such as "a full action and 4 mana"."""
        return " and ".join([self.actions[ability.action], *self.costs(ability)])

    def costs(self, ability: Ability) -> list[str]:
        return [f"{cost.amount} {self.resources[cost.resource]}" for cost in ability.costs]

    # On a sheet

    def class_of(self, sheet: Any) -> str:
        return ""

    def number(self, sheet: Any, key: str) -> int:
        """One of `sheet_numbers`."""
        return int(getattr(sheet, key))

    def unmet(self, sheet: Any, ability: Ability) -> str:
        """The requirement that this sheet fails, if any."""
        for needed in ability.requires:
            if self.number(sheet, needed.stat) < needed.least:
                return f"{ability.name} needs {self.sheet_numbers[needed.stat]} {needed.least}."
        if ability.classes and self.class_of(sheet) not in ability.classes:
            return f"{ability.name} is only for {', '.join(self.classes[key] for key in ability.classes)}."
        return ""

    def loadout_problems(self, sheet: Any, abilities: Sequence[Ability]) -> Iterable[str]:
        """Why a character cannot have these entries together."""
        return filter(None, (self.unmet(sheet, ability) for ability in abilities))

    # In a battle

    def may_use(self, state: S, fighter: F) -> bool:
        """Whether to list this fighter's entries at all just now."""
        return fighter.name in state.waiting and state.has_turn(fighter)

    def why_not(self, state: S, fighter: F, ability: Ability) -> str:
        """The system's own objection. Uses, cooldowns, costs and requirements are checked by the engine."""
        return ""

    def barred(self, state: S, fighter: F, ability: Ability) -> Options:
        """The fighters that it cannot be aimed at, each with the reason."""
        return {}

    def fields(self, state: S, fighter: F, ability: Ability) -> Fields:
        """Anything more to ask; the answers are in `Use.arguments`."""
        return {}

    def shortfall(self, fighter: F, cost: Cost) -> str:
        pool = fighter.pools.get(cost.resource)
        left = pool.now if pool else 0
        label = self.resources[cost.resource]
        return f"It costs {cost.amount} {label}, and {show(left)} is left." if left < cost.amount else ""

    def pay(self, play: Play[S], use: Use[F], cost: Cost) -> None:
        self.spend(play, use.user, cost)

    def spend(self, play: Play[S], fighter: F, cost: Cost) -> None:
        """Take a cost from a pool, and say so. Spells on a sheet are paid for in the same way."""
        pool = fighter.pools[cost.resource]
        before, label = pool.now, self.resources[cost.resource]
        pool.take(cost.amount)
        change = f"{capitalised(label)} {show(before)} → {show(pool.now)}"
        play.say(f"{fighter.name} spends {cost.amount} {label}.", noted(change, fighter))

    def prepare(self, play: Play[S], use: Use[F]) -> None:
        """Whatever comes before the entry is used, such as taking pending hits. The last chance to refuse."""

    @abstractmethod
    def attack(self, play: Play[S], use: Use[F]) -> None:
        """Make the system's own attack, with `use.boost`, `use.added_damage` and `use.riders`."""

    @abstractmethod
    def conclude(self, play: Play[S], use: Use[F]) -> None:
        """Spend the action, which usually ends the turn."""

    def deliver(self, play: Play[S], user: F, rider: Rider) -> None:
        """A block that depends on no attack roll lands at once, unless the system makes it wait."""
        if play.state[rider.on].side != user.side:
            play.landed(user.name, rider.on, rider.damage)
        riders.land(play, [rider], rider.when)

    def saves(self, play: Play[S], fighter: F, against: int, name: str) -> bool:
        face = play.roll(20, lambda face: face >= against)
        saved = face >= against
        verb = "saves" if saved else "fails to save"
        play.say(f"{fighter.name} {verb} against {name}.", noted(f"{face} against {against}", fighter))
        return saved

    def afflict(self, play: Play[S], fighter: F, effect: Effect) -> None:
        """Put a block's effect on a fighter. A system may retime it, or have something block it."""
        effects.add(play, fighter, effect)
