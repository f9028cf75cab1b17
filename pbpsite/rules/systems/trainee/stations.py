"""The crew's stations. Firing claims a cannon and repairing claims the tools, for the whole flight."""

from pbpsite.rules.systems.trainee.state import Battle, Cannon, Combatant, Flight


def cannon_of(flight: Flight, fighter: Combatant) -> Cannon | None:
    return next((cannon for cannon in flight.cannons if cannon.gunner == fighter.name), None)


def free_cannon(flight: Flight) -> Cannon | None:
    return next((cannon for cannon in flight.cannons if not cannon.gunner and not cannon.dead), None)


def why_not_fire(flight: Flight, fighter: Combatant) -> str:
    cannon = cannon_of(flight, fighter)
    if fighter.gun_dead or (cannon and cannon.dead):
        return f"{fighter.name}'s cannon is dead for the rest of the flight."
    if fighter.name == flight.repairer:
        return f"{fighter.name} is the repairer for this flight."
    if fighter.sheet.ship or cannon or free_cannon(flight):
        return ""
    return "No cannon is free: only two Trainees can fire."


def why_not_repair(flight: Flight, fighter: Combatant) -> str:
    if fighter.sheet.ship:
        return "An enemy ship cannot repair itself."
    if cannon_of(flight, fighter):
        return f"{fighter.name} is on a cannon, and cannot also repair."
    if flight.repairer not in ("", fighter.name):
        return f"Only one Trainee repairs during a flight, and that is {flight.repairer}."
    return ""


def vacate(flight: Flight, name: str) -> None:
    for cannon in flight.cannons:
        if cannon.gunner == name:
            cannon.gunner = ""
    if flight.repairer == name:
        flight.repairer = ""


def ship_of(state: Battle, flight: Flight, fighter: Combatant) -> Combatant:
    return fighter if fighter.sheet.ship else state[flight.ship]
