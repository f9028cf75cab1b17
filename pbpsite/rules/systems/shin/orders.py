"""Standing orders. Shin has no reactions, so they play whole turns for someone who is away."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Number
from pbpsite.rules.systems.shin.combat import chain, path
from pbpsite.rules.systems.shin.state import Battle, Combatant

TURNS = {
    "ask": "Ask me",
    "defend": "Defend",
    "attack": "A quick combo on the nearest enemy",
}


class Orders(Struct):
    turn: Annotated[str, Choice("On my turn", TURNS)] = "ask"
    until_round: Annotated[
        int | None,
        Number("Last round", 1, 999, help="After it you are asked again. Blank for no last round."),
    ] = None
    above_percent: Annotated[
        int, Number("Stop at this % of my HP", 0, 99, help="At or below it, you are asked again.")
    ] = 25


def answer(state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
    healthy = 100 * fighter.hp > orders.above_percent * fighter.pools["hp"].most
    expired = orders.until_round is not None and state.round > orders.until_round
    if orders.turn == "ask" or expired or not healthy:
        return None
    return Command(fighter.name, "defend") if orders.turn == "defend" else _attack(state, fighter)


def _attack(state: Battle, fighter: Combatant) -> Command | None:
    """An order never picks a fight with a waiting monster."""
    target = next((enemy for enemy in path.nearest(state, fighter) if not enemy.dormant), None)
    if target is None:
        return None
    weapon = state.weapon_of(fighter)
    spot = path.approach(state, fighter, target, weapon.range)
    walk = {} if spot == fighter.position else {"move_to": spot}
    if path.distance(state, spot, target) > weapon.range:
        return Command(fighter.name, "defend", walk)
    moves = [move.name for move in chain.quickest(state, fighter)]
    return Command(fighter.name, "combo", {"targets": [target.name], "moves": moves, **walk})
