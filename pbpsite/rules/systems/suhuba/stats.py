"""The bonuses that effects and a sheet add to a roll."""

from collections.abc import Callable
from fractions import Fraction

from pbpsite.rules.systems.suhuba.sheets.sheet import BONUSES
from pbpsite.rules.systems.suhuba.state import Fighter
from pbpsite.rules.working import Working, noted

Reader = Callable[[Fighter, str], int]  # `Play.stat`, which spends one-off modifiers, or `Fighter.stat`

STATS = BONUSES | {
    "hit": "To hit",
    "damage": "Damage",
    "physical_damage": "Physical damage",
    "magic_damage": "Magic damage",
    "dodge": "Dodge",
    "rolls": "All rolls",
    "critical": "Free critical",
    "follow_up": "Follow-up hit range",
    "sure_damage": "Undodgeable extra damage %",
    "healing": "Healing given %",
    "damage_taken": "Damage taken %",
    "ends_below": "Ends below HP",
}


def shared_out(added: Working, face: int, divisor: int) -> Working:
    """Such as "(12 + 6 Attack) / 2". Never below 0."""
    return added.saying(f"({face}{added.text}) / {divisor}", Fraction(max(0, face + added.value), divisor))


def bonus(read: Reader, fighter: Fighter, *stats: str) -> Working:
    """A bonus from the sheet goes by its own name, and any other by the effect that gives it."""
    total = noted("", fighter)
    for key in stats:
        value = read(fighter, key)  # read in either case, so that a one-off modifier is spent
        if key in BONUSES:
            total = total.plus(value, BONUSES[key])
            continue
        for effect in fighter.effects:
            total = total.plus(effect.stats.get(key, 0), effect.name)
    return total
