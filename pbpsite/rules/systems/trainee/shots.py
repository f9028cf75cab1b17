"""The one d20 behind a cannon shot: it hits, misses, wrecks the cannon or destroys the target."""

from dataclasses import dataclass

from pbpsite.rules.systems.trainee import stations
from pbpsite.rules.systems.trainee.state import Combatant, Flight, Game
from pbpsite.rules.systems.trainee.stats import CRITICAL, FUMBLE, against_success, doubled_on
from pbpsite.rules.systems.trainee.strikes import ending
from pbpsite.rules.working import Working, noted


@dataclass
class Shot:
    play: Game
    flight: Flight
    gunner: Combatant
    target: Combatant
    name: str
    face: int

    @property
    def title(self) -> str:
        return f"{self.gunner.name}'s {self.name}"

    def fire(self, bonuses: Working, damage: Working) -> None:
        success, working = against_success(self.face, bonuses)
        if self.face == FUMBLE:
            self._wreck_cannon()
        elif success:
            self.play.say(f"{self.title} hits {self.target.name}{ending(self.face)}", working)
            self._land(damage)
        else:
            self.play.say(f"{self.title} misses {self.target.name}.", working, "miss")

    def _wreck_cannon(self) -> None:
        gunner = self.gunner
        if cannon := stations.cannon_of(self.flight, gunner):
            cannon.dead = True
        else:
            gunner.gun_dead = True
        text = f"A critical fail! {gunner.name}'s controls blow up, and that cannon is dead for the flight."
        self.play.say(text, noted(f"natural {FUMBLE}"), "miss")

    def _land(self, damage: Working) -> None:
        play, gunner, target = self.play, self.gunner, self.target
        # Only the crew's critical hit destroys outright. An enemy's doubles, as on foot.
        if self.face == CRITICAL and not gunner.sheet.ship:
            play.landed(gunner.name, target.name, target.pools["hp"].take(target.hp))
            play.system.review(play, target)
            return
        damage = doubled_on(self.face, damage)
        play.landed(gunner.name, target.name, damage.value)
        play.system.hurt(play, target, damage.value, self.title, damage)
