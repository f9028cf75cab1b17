"""The one d20 behind a cannon shot: it hits, misses, wrecks the cannon or destroys the target."""

from dataclasses import dataclass

from pbpsite.rules.systems.trainee import stations
from pbpsite.rules.systems.trainee.state import Combatant, Flight, Game
from pbpsite.rules.systems.trainee.stats import CRITICAL, FUMBLE, Tally, against_success
from pbpsite.rules.systems.trainee.strikes import ending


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

    def fire(self, bonuses: dict[str, int], damage: Tally) -> None:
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
        self.play.say(text, f"natural {FUMBLE}", "miss")

    def _land(self, damage: Tally) -> None:
        play, gunner, target = self.play, self.gunner, self.target
        # Only the crew's critical hit destroys outright. An enemy's doubles, as on foot.
        if self.face == CRITICAL and not gunner.sheet.ship:
            play.landed(gunner.name, target.name, target.pools["hp"].take(target.hp))
            play.system.review(play, target)
            return
        amount, working = damage.doubled_on(self.face)
        play.landed(gunner.name, target.name, amount)
        play.system.hurt(play, target, amount, self.title, working)
