"""A GM's powers over a Gummi flight."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.inputs.fields import Choice, Number
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.trainee.combat import stations
from pbpsite.rules.systems.trainee.combat.flight import escape, start_over
from pbpsite.rules.systems.trainee.state import Battle, Flight, Game

GROUP = "The flight"


def powers(state: Battle, flight: Flight) -> Iterator[Offer]:
    if not state[flight.ship].gone:
        yield from _over_the_ship(state, flight)
        yield from _over_the_fighters(state, flight)


def _over_the_ship(state: Battle, flight: Flight) -> Iterator[Offer]:
    way_out = partial(Offer, group=GROUP, rule="flight", urgent=bool(state.gm_alert))
    if state.winner is None:
        hint = "The enemy is left behind, and nobody wins the encounter."
        yield way_out("escape", "Let the ship escape", partial(escape, flight=flight), hint=hint)
    hint = "HP, Charge, cannons and enemies are reset. The log is kept."
    yield way_out("restart", "Start the flight over", partial(start_over, flight=flight), hint=hint)
    if dead := {key: stations.LABELS[key] for key, each in stations.cannons(flight).items() if each.dead}:
        which = {"cannon": Choice("Cannon", dead, default=next(iter(dead)))}
        yield way_out("restore_cannon", "Restore a cannon", partial(_restore_cannon, flight), which)
    ship = state[flight.ship]
    if "charge" in ship.pools and (spent := int(ship.pools["charge"].most) - ship.charge):
        amount = {"charge": Number("Charge", 1, spent, default=spent)}
        restore = partial(_restore_charge, flight)
        yield Offer("restore_charge", "Restore Charge", restore, amount, shows=(ship.name,), group=GROUP)


def _over_the_fighters(state: Battle, flight: Flight) -> Iterator[Offer]:
    held = {key: f"{stations.LABELS[key]} ({by})" for key, by in stations.roster(flight).items()}
    station = Choice("Station", held | {"none": "No station"}, help="Whoever holds it now gives it up.")
    for fighter in state.standing():
        offer = partial(Offer, fixed={"fighter": fighter.name}, rule="gummi")
        if not fighter.sheet.ship:
            yield offer("reassign", "Move to a station", partial(_reassign, flight), {"station": station})
        elif fighter.gun_dead:
            yield offer("restore_gun", "Restore its cannon", _restore_gun)


def _restore_cannon(flight: Flight, play: Game, cannon: str) -> None:
    stations.cannons(flight)[cannon].dead = False
    play.say(f"{stations.LABELS[cannon]} works again.", tone="good")


def _restore_charge(flight: Flight, play: Game, charge: int) -> None:
    play.system.heal(play, play.state[flight.ship], charge, "a GM", pool="charge")


def _restore_gun(play: Game, fighter: str) -> None:
    play.state[fighter].gun_dead = False
    play.say(f"{fighter}'s cannon works again.")


def _reassign(flight: Flight, play: Game, fighter: str, station: str) -> None:
    stations.vacate(flight, fighter)
    if station == "none":
        play.say(f"{fighter} now has no station.")
        return
    if station == "repairs":
        before, flight.repairer = flight.repairer, fighter
    else:
        cannon = stations.cannons(flight)[station]
        before, cannon.gunner = cannon.gunner, fighter
    play.say(f"{fighter} takes over {stations.LABELS[station].lower()}{before and f' from {before}'}.")
