"""Standing orders, which bring an attack down from four visits to one."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Flag, Number
from pbpsite.rules.systems.ezarion.actions import asks
from pbpsite.rules.systems.ezarion.combat import defence, fates
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.state import Battle, Combatant

ASK = {"ask": "Ask me"}
DEFENCES = ASK | {"tank": "Tank", "dodge": "Dodge", "best": "Use my higher stat"}
SAVES = ASK | {"save": "Always save", "accept": "Never save"}
SWAPS = ASK | {"agree": "Allow it", "refuse": "Refuse it"}


class Orders(Struct):
    defence: Annotated[str, Choice("When I am attacked", DEFENCES)] = "ask"
    dodge_effects: Annotated[bool, Flag("Always dodge an attack that carries an effect")] = False
    saves: Annotated[str, Choice("When an effect threatens", SAVES)] = "ask"
    luck: Annotated[
        int | None,
        Number(
            "Use Luck on this or less",
            0,
            1000,
            help="Higher dice are kept. 0 never re-rolls; leave it blank to be asked.",
        ),
    ] = None
    swaps: Annotated[str, Choice("When an opponent asks to swap weapons", SWAPS, advanced=True)] = "ask"
    feats: Annotated[bool, Flag("Attempt any feat that a GM sets", advanced=True)] = False
    spare: Annotated[bool, Flag("Always spare the loser of a lethal fight", advanced=True)] = False


def usual(settings: Settings) -> Orders:
    """A new die is likelier to be better only if the old one is in the lower half."""
    return Orders(
        defence="best", saves="save", luck=settings.die // 2, swaps="refuse", feats=True, spare=True
    )


def answer(state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
    """No order kills, spends a ticket or agrees to a new rule."""
    ask = asks.asked(state, fighter)
    if ask == "mercy" and orders.spare:
        return Command(fighter.name, "spare", {"loser": fates.at_mercy_of(state, fighter)[0].name})
    action = _action(state, fighter, orders, ask)
    return None if action == "ask" else Command(fighter.name, action)


def _action(state: Battle, fighter: Combatant, orders: Orders, ask: asks.Ask | None) -> str:
    match ask:
        case "defence":
            return _defence(state, fighter, orders)
        case "save":
            return orders.saves
        case "luck" if orders.luck is not None:
            return "reroll" if asks.open_roll(state, fighter).face <= orders.luck else "keep"
        case "consent" if state.proposal and state.proposal.kind == "swap":
            return orders.swaps
        case "feat" if orders.feats:
            return "feat"
    return "ask"


def _defence(state: Battle, fighter: Combatant, orders: Orders) -> str:
    if orders.dodge_effects and state.hits_on(fighter)[0].threats:
        return "dodge"
    return defence.best(fighter) if orders.defence == "best" else orders.defence
