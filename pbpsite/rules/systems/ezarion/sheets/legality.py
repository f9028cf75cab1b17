"""What makes a sheet legal."""

from collections.abc import Iterator, Sequence

from pbpsite.rules.inputs.sheets import repeats
from pbpsite.rules.numbers import signed
from pbpsite.rules.problems import Path, Problem
from pbpsite.rules.systems.ezarion.sheets.gear import Armour, CarriedEffect, Spell, Weapon
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.systems.ezarion.stats import STATS


def beyond_the_level(sheet: Sheet) -> Iterator[Problem]:
    level, spent = LEVELS[sheet.level], sum(sheet.points.values())
    for key, points in sheet.points.items():
        if points > level.cap:
            yield Problem((key,), f"{STATS[key]} is {points}, over level {sheet.level}'s cap of {level.cap}.")
    if spent > level.points:
        advice = "" if sheet.level else " The first points come when the sheet is approved."
        yield Problem(
            (), f"Level {sheet.level} has {level.points} points, and the stats add up to {spent}.{advice}"
        )
    if (named := len(sheet.alterations)) > level.alterations:
        yield Problem(
            ("alterations",), f"Level {sheet.level} has {level.alterations} alteration slots, not {named}."
        )


def gear_problems(sheet: Sheet) -> Iterator[Problem]:
    for key in ("weapons", "armour", "spells"):
        items: Sequence[Weapon | Armour | Spell] = getattr(sheet, key)
        repeated = dict(repeats(item.name for item in items))
        for row, item in enumerate(items):
            if row in repeated:
                yield Problem((key, row, "name"), f"Two are called {item.name}. Give each its own name.")
            yield from _item_problems((key, row), item)


def _item_problems(path: Path, item: Weapon | Armour | Spell) -> Iterator[Problem]:
    if isinstance(item, Spell):
        if item.damage and item.healing:
            yield Problem((*path, "healing"), "A spell here either heals or deals damage, not both.")
        elif item.damage and item.friendly:
            yield Problem((*path, "friendly"), "A spell that deals damage is cast on enemies.")
    elif item.least and not item.needs:
        yield Problem((*path, "needs"), f"Choose the stat that must be at least {item.least}.")
    if isinstance(item, Armour):
        yield from _change_problems(path, item)
    elif item.effect:
        yield from _effect_problems((*path, "effect"), item.effect)


def _effect_problems(path: Path, effect: CarriedEffect) -> Iterator[Problem]:
    if effect.stuns and effect.turns is None:
        yield Problem((*path, "turns"), "An effect that takes turns away needs a number of turns.")
    yield from _change_problems(path, effect)


def _change_problems(path: Path, source: Armour | CarriedEffect) -> Iterator[Problem]:
    if source.by and not source.stat:
        yield Problem((*path, "stat"), f"Choose what changes by {signed(source.by)}.")
