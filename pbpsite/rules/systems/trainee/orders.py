"""Standing orders, for the turns in which there is nothing to decide."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Flag
from pbpsite.rules.systems.trainee.actions.fleeing import must_flee
from pbpsite.rules.systems.trainee.combat import stations
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Flight


class Orders(Struct):
    flee: Annotated[bool, Flag("Flee as soon as my turn comes at 0 Stamina")] = False
    repair: Annotated[bool, Flag("Gummi: once I am the repairer, repair on every turn")] = False
    idle: Annotated[bool, Flag("Gummi: pass when I can neither fire nor repair")] = False


def usual() -> Orders:
    return Orders(idle=True)


def answer(state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
    if state.questions or not state.has_turn(fighter):
        return None
    if state.flight:
        return _aboard(state.flight, fighter, orders)
    return Command(fighter.name, "flee") if orders.flee and must_flee(fighter) else None


def _aboard(flight: Flight, fighter: Combatant, orders: Orders) -> Command | None:
    """No order moves an enemy ship, so a flight always comes to rest."""
    if fighter.sheet.ship:
        return None
    if orders.repair and flight.repairer == fighter.name:
        return Command(fighter.name, "repair")
    if orders.idle and stations.why_not_fire(flight, fighter) and stations.why_not_repair(flight, fighter):
        return Command(fighter.name, "pass")
    return None
