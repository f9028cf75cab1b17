"""The one d20 behind every attack, spell and power: it hits, misses, is blocked or goes astray."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbpsite.rules.abilities import Boost
from pbpsite.rules.battle.state import Rider
from pbpsite.rules.catalog import riders
from pbpsite.rules.systems.trainee.combat import guard
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import (
    CRITICAL,
    DIE,
    FUMBLE,
    PIERCE,
    STATS,
    SUCCESS,
    adding,
    against_success,
    divided,
    doubled_on,
    modifier,
    multiplied,
)
from pbpsite.rules.working import NO_WORKING, Working, noted


@dataclass
class Strike:
    """A plain attack or spell. Powers and catalog entries add dice and effects to it."""

    play: Game
    by: Combatant
    name: str
    stat: str
    damages: bool = True
    boost: Boost = field(default_factory=Boost)

    def added_damage(self, victim: Combatant) -> Working:
        return NO_WORKING

    def carry(self, victim: Combatant, *, critical: bool) -> None:
        """Land whatever comes with the damage."""

    @property
    def title(self) -> str:
        return f"{self.by.name}'s {self.name}"

    def roll(self, targets: Sequence[Combatant]) -> None:
        face = self.play.roll(DIE)
        if face == FUMBLE and not self.boost.sure_hit:
            self._fumble()
            return
        for target in targets:
            if guard.stands_against(self.by, target):
                self._against_guard(target, face)
            else:
                self._in_the_open(target, face)

    def _in_the_open(self, target: Combatant, face: int) -> None:
        play = self.play
        bonuses = (
            Working()
            .of(self.by)
            .plus(modifier(play.stat(self.by, self.stat)), f"{STATS[self.stat]} modifier")
        )
        bonuses = bonuses.plus(play.stat(self.by, "to_hit") + self.boost.roll_bonus, "to hit")
        success, working = against_success(face, bonuses)
        if not success and not self.boost.sure_hit:
            verb = "misses" if self.damages else "fails on"
            play.say(f"{self.title} {verb} {target.name}.", working, "miss")
            return
        verb = "hits" if self.damages else "works on"
        sure = "; it always hits" if self.boost.sure_hit else ""
        play.say(f"{self.title} {verb} {target.name}{ending(face)}", working.then(sure))
        self.land(target, face)

    def _against_guard(self, target: Combatant, face: int) -> None:
        working = noted(f"natural {face} against {PIERCE}")
        if face < PIERCE:
            self.play.say(f"{target.name}'s guard blocks {self.title}.", working, "miss")
        else:
            self.play.say(f"{self.title} pierces {target.name}'s guard{ending(face)}", working)
            self.land(target, face, piercing=True)

    def _fumble(self) -> None:
        play = self.play
        play.say(f"{self.title} is a critical fail!", noted(f"natural {FUMBLE}"), "miss")
        face = play.roll(DIE, lambda face: face >= SUCCESS)
        victim = nearest_ally(play.state, self.by) if face >= SUCCESS else self.by
        where = "rebounds on" if victim is self.by else "strays onto"
        reading = "the nearest ally" if face >= SUCCESS else "its user"
        alone = ", and there is none" if face >= SUCCESS and victim is self.by else ""
        play.say(f"It {where} {victim.name}.", noted(f"{face}: {reading}{alone}"))
        self.land(victim, FUMBLE)

    def land(self, victim: Combatant, face: int, *, piercing: bool = False) -> None:
        play = self.play
        damage = self._formula(victim, face, piercing=piercing) if self.damages else NO_WORKING
        added = 0 if piercing else int(self.added_damage(victim).value)
        if self.damages or added:
            damage = adding(damage, added + play.stat(self.by, "damage"))
            damage = doubled_on(face, multiplied(damage, self.boost.multiplier)).of(self.by, victim)
            play.system.hurt(play, victim, damage.value, self.title, damage)
        play.landed(self.by.name, victim.name, damage.value)
        self.carry(victim, critical=face == CRITICAL)

    def _formula(self, victim: Combatant, face: int, *, piercing: bool) -> Working:
        stat, label = self.play.stat(self.by, self.stat), STATS[self.stat]
        if piercing:
            return guard.piercing_damage(self.play.state, stat, label)
        if self.stat == "strength" and (defense := self.play.stat(victim, "defense")) > stat:
            return divided(f"Defense {defense} beats Strength {stat}, so {face}", face, 4)
        return divided(f"({face} + {stat} {label})", face + stat, 4)


def ending(face: int) -> str:
    return ": a critical hit!" if face == CRITICAL else "."


def nearest_ally(state: Battle, fighter: Combatant) -> Combatant:
    """The one that a GM has named, else the next in turn order, else the fighter."""
    allies = [each for each in state.after(fighter.name) if each.standing and each.side == fighter.side]
    return next((ally for ally in allies if ally.name == fighter.nearest), next(iter(allies), fighter))


def double(rider: Rider) -> None:
    """A critical hit doubles an effect's size, or its duration if it has no size."""
    rider.damage *= 2
    rider.healing *= 2
    rider.working = rider.working and f"{rider.working}, doubled"
    if effect := rider.effect:
        if effect.turns and not (effect.stats or effect.damage or effect.healing):
            effect.turns *= 2
        effect.stats = {key: by * 2 for key, by in effect.stats.items()}
        effect.damage *= 2
        effect.healing *= 2


def deliver(play: Game, victim: Combatant, carried: Sequence[Rider], *, critical: bool) -> None:
    for rider in carried:
        if critical and rider.on == victim.name:
            double(rider)
    riders.land(play, carried)
