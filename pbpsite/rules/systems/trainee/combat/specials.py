"""The powers on a profile: their cost, their extra dice and what they leave on the target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import structs

from pbpsite.rules.abilities import HIT, Cost
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import Effect, Rider
from pbpsite.rules.catalog import amounts
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.trainee.combat import guard
from pbpsite.rules.systems.trainee.combat.strikes import Strike, deliver
from pbpsite.rules.systems.trainee.sheets.sheet import Power
from pbpsite.rules.systems.trainee.state import Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working, noted

STACKING = "power"  # the kind of effect that adds to an earlier one of the same name
UNROLLED = 0  # the face that a power with no roll counts as


class Special(Strike):
    def __init__(self, play: Game, by: Combatant, power: Power) -> None:
        super().__init__(
            play, by, power.name, "strength" if power.roll == "strength" else "magic", power.damage
        )
        self.power = power

    def use(self, targets: Sequence[Combatant]) -> None:
        play, power = self.play, self.power
        names = [target.name for target in targets]
        on = "" if names == [self.by.name] else f" on {sides.some_of(names)}"
        play.say(f"{self.by.name} uses {power.name}{on}.")
        if power.stamina:
            play.system.catalog.spend(play, self.by, Cost("stamina", power.stamina))
        # Only a natural roll gets through a guard, so even a power that needs no roll makes one then.
        if power.roll != "none" or any(guard.stands_against(self.by, target) for target in targets):
            self.boost.sure_hit = power.roll == "none"
            self.roll(targets)
            return
        for target in targets:
            self.land(target, UNROLLED)

    @cached_property
    def extra(self) -> Working:
        """Rolled once, and only if the power lands."""
        if not self.power.dice:
            return NO_WORKING
        amount = amounts.roll(self.play, self.by, self.power.dice)
        self.play.say(
            f"{self.title} rolls its extra dice.",
            amount.saying(amount.text or show(amount.value)).of(self.by),
        )
        return amount

    def added_damage(self, victim: Combatant) -> Working:
        extra = self.extra  # rolled even if they add to nothing, for the profile's own text to use
        return extra if self.damages else NO_WORKING

    def carry(self, victim: Combatant, *, critical: bool) -> None:
        changes, factor = self.power.modifies, 2 if critical else 1
        if changes.hp < 0:
            self.play.landed(self.by.name, victim.name, -changes.hp * factor)
        deliver(self.play, victim, list(self._riders(victim)), critical=critical)
        if changes.stamina < 0 and victim.standing:
            before = victim.stamina
            victim.pools["stamina"].take(-changes.stamina * factor)
            working = f"Stamina {show(before)} → {show(victim.stamina)}"
            self.play.say(f"{self.title} drains {victim.name}'s Stamina.", noted(working, victim), "hit")

    def _riders(self, victim: Combatant) -> Iterator[Rider]:
        power, changes = self.power, self.power.modifies
        blank = Rider(name=self.title, on=victim.name, when=HIT, about=[self.by.name])
        if changes.hp < 0:
            yield structs.replace(blank, damage=Fraction(-changes.hp))
        if changes.hp > 0:
            extra = self.extra.value if power.heals else 0
            working = f"{changes.hp} + {show(extra)} extra" if extra else ""
            yield structs.replace(blank, healing=Fraction(changes.hp + extra), working=working, revives=True)
        if changes.stamina > 0:
            yield structs.replace(blank, healing=Fraction(changes.stamina), pool="stamina")
        if changes.stats or power.condition:
            effect = Effect(
                name=power.condition or power.name,
                kind=STACKING if changes.stats else "",
                source=self.by.name,
                harmful=power.harmful or (not power.helpful and victim.side != self.by.side),
                stats=changes.stats,
                turns=power.turns,
                fresh=victim is self.by,
            )
            yield structs.replace(blank, effect=effect)
