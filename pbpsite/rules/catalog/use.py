"""One use of a catalog entry. Its chances, saves and amounts are rolled here, and only here."""

from typing import Any, Generic

from pbpsite.rules.abilities import ALWAYS, HIT, Ability, Block, Boost, Damage
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import F, Rider
from pbpsite.rules.catalog import amounts, questions, riders
from pbpsite.rules.inputs.fields import Values
from pbpsite.rules.numbers import show
from pbpsite.rules.working import NO_WORKING, Working


class Use(Generic[F]):
    def __init__(
        self, play: Play[Any], user: F, ability: Ability, targets: list[F], arguments: Values
    ) -> None:
        self.play = play
        self.user = user
        self.ability = ability
        self.targets = targets
        self.arguments = arguments
        self._amounts: dict[tuple[int, str], Working] = {}
        self._user_served = False

    def perform(self) -> None:
        catalog = self.play.system.catalog
        catalog.prepare(self.play, self)
        self.resolve()
        catalog.conclude(self.play, self)

    def resolve(self) -> None:
        """The entry itself, without the turn around it."""
        play, ability, catalog = self.play, self.ability, self.play.system.catalog
        others = ", ".join(target.name for target in self.targets if target is not self.user)
        play.say(f"{self.user.name} uses {ability.name}{others and f' on {others}'}.")
        self.user.use(ability.name, ability.cooldown)
        for cost in ability.costs:
            catalog.pay(play, self, cost)
        if ability.free_text:
            questions.ask(play, self.user, ability, self.targets)
        elif ability.attack:
            catalog.attack(play, self)
        self._land_the_rest()

    def boost(self) -> Boost:
        """The roll bonus, sure hit and multiplier of the whole attack. Call it once, before the hit roll."""
        total = Boost()
        for boost in self.ability.boosts:
            if self._happens(boost, self.targets[0]):
                total.roll_bonus += boost.roll_bonus
                total.sure_hit |= boost.sure_hit
                total.multiplier *= boost.multiplier
        return total

    def added_damage(self, target: F, *conditions: str) -> Working:
        """What the damage blocks add to a hit on this target, given the conditions that it has met."""
        rolled = [
            self._amount(block, target)
            for block in self.ability.damage
            if block.on == "target" and block.when in (HIT, *conditions) and self._happens(block, target)
        ]
        working = " + ".join(amount.text or show(amount.value) for amount in rolled)
        return sum(rolled, NO_WORKING).saying(working)

    def riders(self, target: F) -> list[Rider]:
        """All else that a hit on this target carries, for `riders.land`. The user's own go with the first."""
        blocks = [
            block
            for block in self.ability.blocks
            if block.when != ALWAYS
            and (not self._user_served if block.on == "self" else not isinstance(block, Damage))
        ]
        self._user_served = True
        deferred = self.play.system.catalog.saving_is_a_choice
        return [rider for block in blocks if (rider := self._rider(block, target, defer_save=deferred))]

    def _land_the_rest(self) -> None:
        """What depends on no attack roll."""
        for block in self.ability.blocks:
            if self.ability.attack and block.when != ALWAYS:
                continue
            for target in (self.targets[:1] or [self.user]) if block.on == "self" else self.targets:
                if rider := self._rider(block, target, defer_save=False):
                    self.play.system.catalog.deliver(self.play, self.user, rider)

    def _rider(self, block: Block, target: F, *, defer_save: bool) -> Rider | None:
        bearer = self.user if block.on == "self" else target
        if not (bearer.standing or self.ability.revives):
            return None
        defer_save = defer_save and bearer is not self.user
        if not self._happens(block, bearer, roll_save=not defer_save):
            return None
        rider = riders.make(self.ability, block, self._amount(block, target), self.user, bearer)
        rider.save = block.save if defer_save else None
        return rider

    def _happens(self, block: Block, bearer: F, *, roll_save: bool = True) -> bool:
        if block.chance < 100:
            face = self.play.roll(100, lambda face: face <= block.chance)
            result = "comes up" if face <= block.chance else "does not come up"
            self.play.say(f"{self.ability.name}'s {block.chance}% chance on {bearer.name} {result}.")
            if face > block.chance:
                return False
        if block.save is None or not roll_save:
            return True
        return not self.play.system.catalog.saves(self.play, bearer, block.save, self.ability.name)

    def _amount(self, block: Block, target: F) -> Working:
        """One roll serves every target, unless the amount names their stats."""
        text = getattr(block, "amount", "0")
        own = amounts.names_target(text, self.play.system.catalog.sheet_numbers)
        key = id(block), target.name if own else ""
        if key not in self._amounts:
            before = len(self.play.drawn)
            amount = amounts.roll(self.play, self.user, text, target)
            if len(self.play.drawn) > before:
                self.play.say(f"{self.ability.name} rolls {show(amount.value)}.", amount)
            self._amounts[key] = amount
        return self._amounts[key]
