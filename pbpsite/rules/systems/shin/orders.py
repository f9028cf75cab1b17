"""Standing orders. Shin has no reactions, so they play whole turns for someone who is away."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.commands import Command
from pbpsite.rules.fields import Choice, Number
from pbpsite.rules.systems.shin import chain, path
from pbpsite.rules.systems.shin.builder import MOST_LINKS
from pbpsite.rules.systems.shin.state import Battle, Combatant

TURNS = {
    "ask": "Ask me",
    "defend": "Defend",
    "attack": "Attack the nearest enemy with my quickest move",
}


class Orders(Struct):
    turn: Annotated[str, Choice("On my turn", TURNS)] = "ask"
    until_round: Annotated[
        int, Number("Up to and including round", 1, 99, help="After that you are asked again.")
    ] = 3
    above_percent: Annotated[int, Number("Only while my HP is above, in %", 0, 99)] = 25


def answer(state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
    """The last round is what keeps two sets of orders from playing each other for ever."""
    healthy = 100 * fighter.hp > orders.above_percent * fighter.pools["hp"].most
    if orders.turn == "ask" or state.round > orders.until_round or not healthy:
        return None
    return Command(fighter.name, "defend") if orders.turn == "defend" else _attack(state, fighter)


def _attack(state: Battle, fighter: Combatant) -> Command | None:
    """An order never picks a fight with a waiting monster."""
    target = next((enemy for enemy in path.nearest(state, fighter) if not enemy.dormant), None)
    if target is None:
        return None
    weapon = fighter.sheet.wielded
    spot = path.approach(state, fighter, target, weapon.range)
    walk = {} if spot == fighter.position else {"move_to": spot}
    if path.distance(state, spot, target) > weapon.range:
        return Command(fighter.name, "defend", walk)
    moves = [move.name for move in weapon.moves[:1] for _ in range(chain.budget(fighter) // move.cost)]
    return Command(fighter.name, "combo", {"targets": [target.name], "moves": moves[:MOST_LINKS], **walk})
