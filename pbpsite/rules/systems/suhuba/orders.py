"""Standing orders. Each answer settles a trip, a hit or the turn, so they always come to an end."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from pbpsite.rules.battle.state import hits_by_name
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Flag, Number
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.state import POWER, TURN, Battle, Fighter, Hit


class Orders(Struct):
    resist_trips: Annotated[bool, Flag("Roll against trips at once")] = False
    dodge_over: Annotated[
        Fraction | None,
        Number(
            "Dodge when the damage is over",
            0,
            999,
            fractional=True,
            help="Leave it blank to choose each time, since a dodge spends half of your turn.",
        ),
    ] = None
    dodge_knockouts: Annotated[bool, Flag("Dodge when I would be knocked out")] = False
    dodge_ailments: Annotated[bool, Flag("Dodge anything that carries an ailment or effect")] = False
    dodge_with_power: Annotated[bool, Flag("Use Power Up on these dodges if it helps")] = False
    power_up_if_paralysed: Annotated[bool, Flag("Power Up when paralysed")] = False
    take: Annotated[bool, Flag("Take a knock-out or paralysis that I do not dodge")] = False


def usual() -> Orders:
    """A dodge spends half of the turn, and with it the attack, so it is kept for a knock-out."""
    return Orders(
        resist_trips=True, dodge_knockouts=True, dodge_with_power=True, power_up_if_paralysed=True, take=True
    )


def answer(state: Battle, fighter: Fighter, orders: Orders) -> Command | None:
    if not state.has_turn(fighter) or state.questions:
        return None
    if state.trips_on(fighter):
        return Command(fighter.name, "resist") if orders.resist_trips else None
    ahead = state.now.outlook
    stopped = ahead.out or (TURN in ahead.losses and not fighter.loses(TURN))
    taking = Command(fighter.name, "take") if orders.take and stopped else None
    if fighter.loses(TURN):
        able = not turn.why_not(state, fighter, turn.HALF, while_paralysed=True)
        return Command(fighter.name, "power_up") if orders.power_up_if_paralysed and able else taking
    incoming = hits_by_name(state.hits_on(fighter))
    wanted = [key for key, hit in incoming.items() if _worth_dodging(state, hit, orders)]
    if not wanted:
        return taking
    worst = max(wanted, key=lambda key: incoming[key].damage)
    power_up = orders.dodge_with_power and fighter.effect(POWER) is not None
    return Command(fighter.name, "dodge", {"against": worst, "power_up": power_up})


def _worth_dodging(state: Battle, hit: Hit, orders: Orders) -> bool:
    afflicts = bool(hit.element) or any(rider.effect and rider.on == hit.target for rider in hit.riders)
    return (
        (orders.dodge_over is not None and hit.damage > orders.dodge_over)
        or (orders.dodge_knockouts and state.now.outlook.out)
        or (orders.dodge_ailments and afflicts)
    )
