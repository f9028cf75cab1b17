"""Ash attacks first. Both are level 6, so that any small build is legal, and start at 20 HP and 10 mana."""

from pbpsite.rules.systems.ezarion import SYSTEM
from pbpsite.rules.systems.ezarion.demo import EXAMPLES
from tests.rules.table import Table, entrant

VENOM = {"name": "Venom", "damage": 2, "turns": 2}
FANG = {"name": "Fang", "effect": VENOM}
BOLT = {"name": "Bolt", "mana": 4, "damage": 5}
STORM = {"name": "Storm", "mana": 4, "damage": 5, "most_targets": 2}


def fighter(name, side, **sheet):
    return entrant(SYSTEM, name, side, **{"level": 6, **sheet})


def battle(*fighters, **settings):
    return Table(SYSTEM, *fighters, order="agreed", **settings)


def duel(ash=None, bo=None, **settings):
    return battle(fighter("Ash", "A", **ash or {}), fighter("Bo", "B", **bo or {}), **settings)


def trio(ash=None, bo=None, cy=None, **settings):
    """Ash against Bo and Cy."""
    sheets = [("Ash", "A", ash), ("Bo", "B", bo), ("Cy", "B", cy)]
    return battle(*(fighter(name, side, **sheet or {}) for name, side, sheet in sheets), **settings)


def example(name):
    return next(entry for entry in EXAMPLES if entry["name"] == name)
