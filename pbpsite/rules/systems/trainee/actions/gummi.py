"""The actions of a Gummi battle: cannon fire, charged shots and repairs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import cast

from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.trainee.catalog import NOT_ABOARD
from pbpsite.rules.systems.trainee.combat import stations
from pbpsite.rules.systems.trainee.combat.strikes import ending
from pbpsite.rules.systems.trainee.combat.turn import action, do_nothing, passing
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Flight, Game
from pbpsite.rules.systems.trainee.stats import (
    CRITICAL,
    DIE,
    FUMBLE,
    SUCCESS,
    adding,
    against_success,
    divided,
    doubled_on,
)
from pbpsite.rules.working import NO_WORKING, Working, noted, terms_of

GROUP, RULE = "Stations", "gummi"


def offers(state: Battle, flight: Flight, fighter: Combatant) -> Iterator[Offer]:
    yield from _shots(state, flight, fighter)
    claim = "" if flight.repairer else " You then stay on repairs for the whole flight."
    yield action(
        "repair",
        "Repair",
        _repair,
        ignores=("targets",),
        why_not=stations.why_not_repair(flight, fighter),
        group=GROUP,
        hint=f"The ship regains a third of a d20 in HP.{claim}",
        rule=RULE,
    )
    yield passing()
    if not fighter.sheet.ship:
        yield action("attack", "Attack", do_nothing, why_not=NOT_ABOARD, group="Other", rule=RULE)


def _shots(state: Battle, flight: Flight, fighter: Combatant) -> Iterator[Offer]:
    ship = stations.ship_of(state, flight, fighter)
    enemies = [enemy for enemy in state.enemies(fighter) if enemy.sheet.ship]
    aim = {"targets": targets(enemies, default=enemies[0] if len(enemies) == 1 else None)}
    shot = partial(action, fields=aim, group=GROUP, rule=RULE, attack=True)
    jammed = stations.why_not_fire(flight, fighter)
    claim = "" if stations.has_gun(flight, fighter) else " You then stay on this cannon for the whole flight."
    yield shot(
        "cannon",
        "Fire cannon",
        _cannon,
        why_not=jammed,
        hint=f"A d20 plus the Power modifier hits on {SUCCESS} or more.{claim}",
    )
    yield shot(
        "charged_shot",
        "Charged shot",
        _charged_shot,
        why_not=jammed or ("" if ship.charge else f"{ship.name} has no Charge."),
        cost="1 Charge",
        hint=f"A natural {SUCCESS} or more deals half the roll.{claim}",
    )


def _flight(play: Game) -> Flight:
    return cast("Flight", play.state.flight)


def _cannon(play: Game, gunner: Combatant, targets: list[str]) -> None:
    flight = _flight(play)
    stations.take_cannon(play, flight, gunner)
    ship = stations.ship_of(play.state, flight, gunner)
    shot = Shot(play, flight, gunner, play.state[targets[0]], "cannon", play.roll(DIE))
    power = play.stat(ship, "power")
    whose = "" if ship is gunner else f"{ship.name}'s "
    shot.fire(
        terms_of(
            [(ship.power_modifier, f"{whose}Power modifier"), (play.stat(gunner, "cannon"), "to hit")],
            ship,
            gunner,
        ),
        divided(f"({shot.face} + {power} {whose}Power)", shot.face + power, 4).of(ship),
    )


def _charged_shot(play: Game, gunner: Combatant, targets: list[str]) -> None:
    flight = _flight(play)
    stations.take_cannon(play, flight, gunner)
    ship = stations.ship_of(play.state, flight, gunner)
    ship.pools["charge"].take(1)
    play.say(f"{ship.name} spends 1 Charge.", noted(f"Charge {ship.charge + 1} → {ship.charge}", ship))
    shot = Shot(play, flight, gunner, play.state[targets[0]], "charged shot", play.roll(DIE))
    shot.fire(NO_WORKING, divided(str(shot.face), shot.face, 2))


def _repair(play: Game, fighter: Combatant) -> None:
    flight = _flight(play)
    if not flight.repairer:
        flight.repairer = fighter.name
        play.say(f"{fighter.name} takes charge of repairs.")
    face = play.roll(DIE)
    if face == FUMBLE:
        play.say(f"{fighter.name}'s repair comes to nothing.", noted(f"natural {face}"), "miss")
        return
    working = doubled_on(face, adding(divided(str(face), face, 3), play.stat(fighter, "repair"))).of(fighter)
    play.system.heal(play, play.state[flight.ship], working.value, f"{fighter.name}'s repair", working)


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
