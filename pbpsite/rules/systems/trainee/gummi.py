"""The actions of a Gummi battle: cannon fire, charged shots and repairs."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.trainee import stations
from pbpsite.rules.systems.trainee.catalog import NOT_ABOARD
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Flight, Game
from pbpsite.rules.systems.trainee.stats import (
    CRITICAL,
    DIE,
    FUMBLE,
    SUCCESS,
    Tally,
    against_success,
    divided,
    modifier,
)
from pbpsite.rules.systems.trainee.strikes import ending
from pbpsite.rules.systems.trainee.turn import action, do_nothing, passing

GROUP, RULE = "Stations", "gummi"


def offers(state: Battle, flight: Flight, fighter: Combatant) -> Iterator[Offer]:
    ship = stations.ship_of(state, flight, fighter)
    ships = [enemy for enemy in state.enemies(fighter) if enemy.sheet.ship]
    aim = {"targets": targets(ships, default=ships[0] if len(ships) == 1 else None)}
    jammed = stations.why_not_fire(flight, fighter)
    empty = "" if charge(ship) else f"{ship.name} has no Charge."
    firing = {"group": GROUP, "rule": RULE, "attack": True}
    hint = f"d20 plus the Power modifier hits on {SUCCESS} or more."
    yield action("cannon", "Fire cannon", partial(_cannon, flight), aim, why_not=jammed, hint=hint, **firing)
    yield action(
        "charged_shot",
        "Charged shot",
        partial(_charged_shot, flight),
        aim,
        why_not=jammed or empty,
        cost="1 Charge",
        hint=f"A natural {SUCCESS} or more deals half the roll.",
        **firing,
    )
    yield action(
        "repair",
        "Repair",
        partial(_repair, flight),
        ignores=("targets",),
        why_not=stations.why_not_repair(flight, fighter),
        group=GROUP,
        hint="The ship regains a third of a d20.",
        rule=RULE,
    )
    yield passing()
    if not fighter.sheet.ship:
        yield action("attack", "Attack", do_nothing, why_not=NOT_ABOARD, group="Other", rule=RULE)


def charge(ship: Combatant) -> int:
    return int(ship.pools["charge"].now) if "charge" in ship.pools else 0


def power_modifier(ship: Combatant) -> int:
    chosen = ship.sheet.power_modifier
    return modifier(ship.stat("power")) if chosen is None else chosen


def _cannon(flight: Flight, play: Game, gunner: Combatant, targets: list[str]) -> None:
    _take_cannon(flight, play, gunner)
    ship = stations.ship_of(play.state, flight, gunner)
    face, power = play.roll(DIE), play.stat(ship, "power")
    aim = {f"{ship.name}'s Power modifier": power_modifier(ship), "to hit": play.stat(gunner, "cannon")}
    target = play.state[targets[0]]
    if _hits(flight, play, gunner, target, name="cannon", face=face, aim=aim):
        damage = divided(f"({face} + {power} {ship.name}'s Power)", face + power, 4)
        _damage(play, gunner, target, name="cannon", face=face, damage=damage)


def _charged_shot(flight: Flight, play: Game, gunner: Combatant, targets: list[str]) -> None:
    _take_cannon(flight, play, gunner)
    ship = stations.ship_of(play.state, flight, gunner)
    ship.pools["charge"].take(1)
    play.say(f"{ship.name} spends 1 Charge.", f"Charge {charge(ship) + 1} → {charge(ship)}")
    face, target = play.roll(DIE), play.state[targets[0]]
    if _hits(flight, play, gunner, target, name="charged shot", face=face, aim={}):
        _damage(play, gunner, target, name="charged shot", face=face, damage=divided(str(face), face, 2))


def _take_cannon(flight: Flight, play: Game, gunner: Combatant) -> None:
    if (
        not gunner.sheet.ship
        and not stations.cannon_of(flight, gunner)
        and (free := stations.free_cannon(flight))
    ):
        free.gunner = gunner.name
        play.say(f"{gunner.name} takes a cannon.")


def _hits(
    flight: Flight,
    play: Game,
    gunner: Combatant,
    target: Combatant,
    *,
    name: str,
    face: int,
    aim: dict[str, int],
) -> bool:
    if face == FUMBLE:
        if cannon := stations.cannon_of(flight, gunner):
            cannon.dead = True
        else:
            gunner.gun_dead = True
        text = f"A critical fail! {gunner.name}'s controls blow up, and that cannon is dead for the flight."
        play.say(text, f"natural {face}", "miss")
        return False
    success, working = against_success(face, aim)
    if not success:
        play.say(f"{gunner.name}'s {name} misses {target.name}.", working, "miss")
        return False
    play.say(f"{gunner.name}'s {name} hits {target.name}{ending(face)}", working)
    return True


def _damage(play: Game, gunner: Combatant, target: Combatant, *, name: str, face: int, damage: Tally) -> None:
    if face == CRITICAL and not gunner.sheet.ship:
        play.landed(gunner.name, target.name, target.pools["hp"].take(target.hp))
        play.system.review(play, target)
        return
    amount, working = damage.doubled_on(face)
    play.landed(gunner.name, target.name, amount)
    play.system.hurt(play, target, amount, f"{gunner.name}'s {name}", working)


def _repair(flight: Flight, play: Game, fighter: Combatant) -> None:
    if not flight.repairer:
        flight.repairer = fighter.name
        play.say(f"{fighter.name} takes charge of repairs.")
    face = play.roll(DIE)
    if face == FUMBLE:
        play.say(f"{fighter.name}'s repair comes to nothing.", f"natural {face}", "miss")
        return
    amount, working = divided(str(face), face, 3).adding(play.stat(fighter, "repair")).doubled_on(face)
    play.system.heal(play, play.state[flight.ship], amount, f"{fighter.name}'s repair", working)
