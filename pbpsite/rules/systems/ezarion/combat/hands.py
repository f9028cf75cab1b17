"""What a fighter holds. Gear is locked when the battle starts, except for sidearms and approved swaps."""

from collections.abc import Iterable, Sequence

from pbpsite.rules.inputs.fields import Fields, Several, options
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.ezarion.sheets.gear import HANDS, Weapon, unmet
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.systems.ezarion.state import Combatant, Game


def named(sheet: Sheet, names: Iterable[str | None]) -> list[Weapon]:
    return [weapon for name in names for weapon in sheet.weapons if weapon.name == name]


def that_fit(weapons: Iterable[Weapon]) -> list[str]:
    """As many as two hands can hold, the first first."""
    held, free = [], HANDS
    for weapon in weapons:
        if weapon.hands <= free:
            held.append(weapon.name)
            free -= weapon.hands
    return held


def field(sheet: Sheet, default: Sequence[str] = ()) -> Fields:
    names = options([weapon.name for weapon in sheet.weapons])
    hint = "One two-handed weapon, or up to two others."
    return {"held": Several("Weapons in hand", names, most=HANDS, default=list(default), help=hint)}


def check(sheet: Sheet, held: list[str]) -> None:
    if that_fit(named(sheet, held)) != held:
        raise Invalid.because(f"{' and '.join(held)} need more than two hands.", "held")


def why_not(fighter: Combatant, weapon: Weapon) -> str:
    if reason := unmet(weapon, fighter.base):
        return reason
    if weapon.name in fighter.dropped:
        return f"{weapon.name} was dropped. Ask for a swap to take it up again."
    if weapon.name not in fighter.held and not weapon.sidearm:
        return f"{weapon.name} is not in hand, and gear is locked. Ask for a swap."
    return ""


def why_not_paired(fighter: Combatant, weapon: Weapon) -> str:
    return why_not(fighter, weapon) if weapon.name in fighter.pairable else f"{weapon.name} cannot be paired."


def draw(play: Game, fighter: Combatant, weapons: Sequence[Weapon]) -> None:
    """Drawing a sidearm is free, but whatever it displaces falls to the ground."""
    drawn = [weapon.name for weapon in weapons if weapon.name not in fighter.held]
    if not drawn:
        return
    others = [weapon for weapon in named(fighter.sheet, fighter.held) if weapon not in weapons]
    held = that_fit([*weapons, *others])
    dropped = [name for name in fighter.held if name not in held]
    fighter.held, fighter.dropped = held, fighter.dropped + dropped
    dropping = f" drops {' and '.join(dropped)} and" if dropped else ""
    play.say(f"{fighter.name}{dropping} draws {' and '.join(drawn)}.")


def swap(play: Game, fighter: Combatant, held: list[str]) -> None:
    fighter.held, fighter.dropped = held, [name for name in fighter.dropped if name not in held]
    play.say(f"{fighter.name} now holds {listed(held)}.")


def listed(held: Sequence[str]) -> str:
    return " and ".join(held) or "no weapon"
