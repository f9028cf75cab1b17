"""Who can reach whom. A duel has one distance, which both fighters carry; a team battle has positions."""

from collections.abc import Callable, Sequence

from pbpsite.rules import offers
from pbpsite.rules.inputs.fields import Options, Several
from pbpsite.rules.systems.suhuba.sheets.weapons import DUAL, LONG, MAGIC, RANGES, SHORT, THROWABLE
from pbpsite.rules.systems.suhuba.state import Battle, Fighter

MELEE_STEPS, HALF_WAY, LONG_STEPS = 0, 1, 2
POSITIONS = {"melee": "Melee", "long": "Long range"}
APART = "You are out of range. It takes a Charge or two Moves to close in."


def place(state: Battle, fighter: Fighter, steps: int) -> None:
    for mover in state.fighters if state.duel else [fighter]:
        mover.steps = steps
        if steps in (MELEE_STEPS, LONG_STEPS):
            mover.far = steps == LONG_STEPS


def close(one: Fighter, other: Fighter) -> bool:
    return not (one.far or other.far)


def apart(state: Battle, fighter: Fighter) -> str:
    return APART if state.duel and fighter.far else ""


def by_weapon(state: Battle, attacker: Fighter, target: Fighter) -> str:
    """Why the attacker's weapon cannot strike this target, if it cannot."""
    if attacker.thrown:
        return f"Your {attacker.sheet.weapon} has been thrown. Charge or spend a turn to fetch it."
    return _at_range(state, attacker, target, RANGES[attacker.sheet.weapon])


def by_spell(state: Battle, caster: Fighter, target: Fighter) -> str:
    weapon = caster.sheet.weapon
    return _at_range(state, caster, target, RANGES[weapon] if weapon in MAGIC else DUAL)


def by_retaliation(state: Battle, attacker: Fighter, target: Fighter) -> str:
    """Someone whose weapon is thrown can still lash out up close."""
    return _at_range(state, attacker, target, SHORT if attacker.thrown else RANGES[attacker.sheet.weapon])


def throws(state: Battle, attacker: Fighter, target: Fighter) -> bool:
    return attacker.sheet.weapon in THROWABLE and not state.duel and not close(attacker, target)


def range_of(state: Battle, fighter: Fighter) -> str:
    """In a duel, this is true of both fighters."""
    near, far = ("in range", "out of range") if state.duel else ("at melee", "at long range")
    return far if fighter.far else near


def whereabouts(state: Battle, fighter: Fighter) -> str:
    half_way = f" but half-way {'in' if fighter.far else 'out'}" if fighter.steps == HALF_WAY else ""
    return range_of(state, fighter) + half_way


def _at_range(state: Battle, attacker: Fighter, target: Fighter, reach: str) -> str:
    if state.duel:
        return apart(state, attacker)
    if reach == SHORT and not close(attacker, target):
        return f"{target.name} is out of range: you must both be at melee."
    if reach == LONG and close(attacker, target):
        return f"{target.name} is too close: one of you must be at long range."
    return ""


def about_to_fall(state: Battle) -> dict[str, str]:
    """Allies who cannot be helped, or a heal would bring them back from 0."""
    return {name: f"Taking your hits first would knock {name} out." for name in state.now.outlook.fallen}


def aim(fighters: Sequence[Fighter], barred: Options | None = None, most: int | None = 1) -> Several:
    """The `targets` field. A lone possible target is already chosen."""
    open_to = [fighter for fighter in fighters if fighter.name not in (barred or {})]
    return offers.targets(fighters, most, barred=barred, default=open_to[0] if len(open_to) == 1 else None)


def nobody(field: Several, otherwise: str = "No enemy is left standing.") -> str:
    """Why a `targets` field has nobody to choose."""
    return "" if field.options else next(iter(field.barred.values()), otherwise)


def bars(fighters: Sequence[Fighter], reason: Callable[[Fighter], str]) -> dict[str, str]:
    return {fighter.name: why for fighter in fighters if (why := reason(fighter))}
