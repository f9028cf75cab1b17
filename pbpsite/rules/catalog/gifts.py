"""Giving a fighter a catalog entry in the middle of a battle."""

from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.catalog import passives
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal
from pbpsite.rules.working import noted

MOST_HELD = 500


def may_receive(state: AnyState, fighter: Fighter) -> bool:
    return state.winner is None and fighter.standing and not fighter.owner


def give(play: Play[Any], fighter: Fighter, ability: Ability) -> None:
    """More of a consumable adds to what they hold. Anything else is held once."""
    if not may_receive(play.state, fighter):
        raise Refusal(f"{fighter.name} cannot be given anything now.")
    if unmet := play.system.catalog.unmet(fighter.sheet, ability):
        raise Refusal(unmet)
    held = next((each for each in fighter.abilities if fold(each.name) == fold(ability.name)), None)
    if held is None:
        _add(play, fighter, stored.copy(ability))
    elif held.quantity is not None and ability.quantity:
        fighter.fewest[held.name] = fighter.fewest_left(held)
        held.quantity += ability.quantity
    else:
        raise Refusal(f"{fighter.name} already has {held.name}.")
    if fighter.hidden:
        play.say(f"{fighter.name} is given something.", noted(ability.title, fighter))
    else:
        play.say(f"{fighter.name} is given {ability.title}.")


def _add(play: Play[Any], fighter: Fighter, ability: Ability) -> None:
    if len(fighter.abilities) >= MOST_HELD:
        raise Refusal(f"A fighter holds at most {MOST_HELD} catalog entries.")
    fighter.abilities.append(ability)
    passives.bestow(play, fighter, ability)
