"""The crew's stations. Firing claims a cannon and repairing claims the tools, for the whole flight."""

from pbpsite.rules.systems.trainee.state import Battle, Cannon, Combatant, Flight, Game

CANNONS = {"1": "Cannon 1", "2": "Cannon 2"}
LABELS = {**CANNONS, "repairs": "Repairs"}


def cannons(flight: Flight) -> dict[str, Cannon]:
    return dict(zip(CANNONS, flight.cannons, strict=True))


def roster(flight: Flight) -> dict[str, str]:
    """Who works each station, or else "free" or "dead"."""
    guns = {key: "dead" if each.dead else each.gunner or "free" for key, each in cannons(flight).items()}
    return guns | {"repairs": flight.repairer or "free"}


def cannon_of(flight: Flight, fighter: Combatant) -> Cannon | None:
    return next((cannon for cannon in flight.cannons if cannon.gunner == fighter.name), None)


def free_cannon(flight: Flight) -> Cannon | None:
    return next((cannon for cannon in flight.cannons if not cannon.gunner and not cannon.dead), None)


def has_gun(flight: Flight, fighter: Combatant) -> bool:
    """An enemy ship carries its own."""
    return fighter.sheet.ship or cannon_of(flight, fighter) is not None


def take_cannon(play: Game, flight: Flight, fighter: Combatant) -> None:
    if not has_gun(flight, fighter) and (free := free_cannon(flight)):
        free.gunner = fighter.name
        play.say(f"{fighter.name} takes a cannon.")


def gun_is_dead(flight: Flight, fighter: Combatant) -> bool:
    cannon = cannon_of(flight, fighter)
    return cannon.dead if cannon else fighter.gun_dead


def why_not_fire(flight: Flight, fighter: Combatant) -> str:
    if gun_is_dead(flight, fighter):
        return f"{fighter.name}'s cannon is dead for the rest of the flight."
    if fighter.name == flight.repairer:
        return f"{fighter.name} is the repairer for this flight."
    if has_gun(flight, fighter) or free_cannon(flight):
        return ""
    return "No cannon is free: both are taken or dead."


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
