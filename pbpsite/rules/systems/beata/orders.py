"""Standing orders: the answers that a player leaves in advance."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.battle.state import hits_by_name
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Flag, Number, Several
from pbpsite.rules.systems.beata.actions import answer_offers, defences
from pbpsite.rules.systems.beata.combat import hits, limits
from pbpsite.rules.systems.beata.sheets.moves import DEFENCES, MOVES, names
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant


class Orders(Struct):
    defences: Annotated[
        list[str],
        Several(
            "Defend with the first of these that can be used",
            names(*DEFENCES),
            ordered=True,
            help="Always against damage that would defeat you, and otherwise as set below.",
        ),
    ] = []
    defend_from: Annotated[
        int | None,
        Number("Defend against damage of at least", 1, 9999, help="Counted for each hit by itself."),
    ] = None
    defend_effects: Annotated[bool, Flag("Defend against stuns, Dazzle and other effects")] = False
    shake_off: Annotated[bool, Flag("Roll against Dazzle for me")] = False
    take: Annotated[bool, Flag("Take hits when I have no defence left to use")] = False
    take_stuns: Annotated[bool, Flag("Take a stun or Dazzle that I do not defend against")] = False


def usual() -> Orders:
    """A defence can cost the turn's move, so it is kept for damage that would defeat the fighter."""
    return Orders(defences=list(DEFENCES), shake_off=True, take=True, take_stuns=True)


def answer(state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
    """Each answer uses up a roll or a pending hit and none makes a new one, so they cannot go on for ever."""
    if state.questions or not state.has_turn(fighter):
        return None
    if answer_offers.must_shake_off(state, fighter):
        return Command(fighter.name, "shake_off") if orders.shake_off else None
    pending = state.hits_on(fighter)
    if not pending:
        return None
    if limits.no_defence(state, fighter):
        return Command(fighter.name, "take") if orders.take else None
    doomed = hits.would_defeat(fighter, pending)
    for name, hit in sorted(hits_by_name(pending).items(), key=lambda named: named[1].damage, reverse=True):
        for key in orders.defences if doomed or _worth_answering(hit, orders) else ():
            if _can_defend(state, fighter, key, hit):
                return Command(fighter.name, key, {"against": name})
    if doomed:
        hopeless = not any(_can_defend(state, fighter, key, hit) for key in DEFENCES for hit in pending)
        return Command(fighter.name, "take") if orders.take and hopeless else None
    return Command(fighter.name, "take") if orders.take_stuns and limits.on_acting(state, fighter) else None


def _can_defend(state: Battle, fighter: Combatant, key: str, hit: Attack) -> bool:
    move = MOVES[key]
    return not (limits.on_move(state, fighter, move) or defences.useless(move, fighter, hit))


def _worth_answering(hit: Attack, orders: Orders) -> bool:
    if orders.defend_effects and (not hit.damages or hit.riders):
        return True
    return orders.defend_from is not None and hit.damage >= orders.defend_from
