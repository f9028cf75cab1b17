"""A GM's powers over a Gummi flight."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.fields import Choice, Number
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.trainee import flight as flights
from pbpsite.rules.systems.trainee import stations
from pbpsite.rules.systems.trainee.state import Battle, Flight, Game

CANNONS = {str(number): f"Cannon {number}" for number in range(1, flights.CANNONS + 1)}
STATIONS = {**CANNONS, "repairs": "Repairs", "none": "No station"}


def powers(state: Battle, flight: Flight) -> Iterator[Offer]:
    ship = state[flight.ship]
    if ship.gone:
        return
    offer = partial(Offer, group="The flight", rule="flight")
    if state.winner is None:
        hint = "The enemy is left behind, and nobody wins the encounter."
        yield offer("escape", "Let the ship escape", partial(flights.escape, flight=flight), hint=hint)
    hint = "HP, Charge, cannons and enemies are reset. The log is kept."
    yield offer("restart", "Start the flight over", partial(flights.start_over, flight=flight), hint=hint)
    if dead := {key: label for key, label in CANNONS.items() if flight.cannons[int(key) - 1].dead}:
        which = {"cannon": Choice("Cannon", dead, default=next(iter(dead)))}
        yield offer("restore_cannon", "Restore a cannon", partial(_restore_cannon, flight), which)
    if "charge" in ship.pools and ship.pools["charge"].now < ship.pools["charge"].most:
        amount = {"charge": Number("Charge", 1, default=1)}
        yield offer("restore_charge", "Restore Charge", partial(_restore_charge, flight), amount)
    for fighter in state.standing():
        fixed = {"fighter": fighter.name}
        if not fighter.sheet.ship:
            station = {"station": Choice("Station", STATIONS, help="Whoever holds it now gives it up.")}
            yield Offer("reassign", "Reassign", partial(_reassign, flight), station, fixed=fixed)
        elif fighter.gun_dead:
            yield Offer("restore_gun", "Restore its cannon", _restore_gun, fixed=fixed)


def _restore_cannon(flight: Flight, play: Game, cannon: str) -> None:
    flight.cannons[int(cannon) - 1].dead = False
    play.say(f"{CANNONS[cannon]} works again.", tone="good")


def _restore_charge(flight: Flight, play: Game, charge: int) -> None:
    play.system.heal(play, play.state[flight.ship], charge, "a GM", pool="charge")


def _restore_gun(play: Game, fighter: str) -> None:
    play.state[fighter].gun_dead = False
    play.say(f"{fighter}'s cannon works again.")


def _reassign(flight: Flight, play: Game, fighter: str, station: str) -> None:
    stations.vacate(flight, fighter)
    if station in CANNONS:
        flight.cannons[int(station) - 1].gunner = fighter
    elif station == "repairs":
        flight.repairer = fighter
    play.say(f"{fighter} is reassigned: {STATIONS[station].lower()}.")
