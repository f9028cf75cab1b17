"""Round numbers: Ash's opener does 20×2 - 10 = 30 to anyone, and Ash goes first."""

from pbpsite.rules.systems.shin import SYSTEM
from tests.rules.table import Table, entrant

PLAIN, CRITICAL = 1, 3  # faces of the critical die
STATUS, NO_STATUS = 1, 100
EMBER = {"name": "Ember", "sp": 8, "multiplier": 2}
USUAL = {"hp": 400, "sp": 20, "atk": 20, "def": 10, "int": 30, "res": 10, "dex": 50, "weapon": "sword"}


def player(name, side, *, defence=10, **changes):
    return entrant(SYSTEM, name, side, **USUAL | {"def": defence} | changes)


def ash(**changes):
    return player("Ash", "A", **{"dex": 100, "spells": [EMBER]} | changes)


def bo(**changes):
    return player("Bo", "B", **changes)


def beast(name, position=0, *, waiting=False, side="B", **changes):
    options = {"position": position, "waiting": waiting}
    return player(name, side, npc=True, options=options, **{"dex": 0, "weapon": None} | changes)


def battle(*entrants, **settings):
    return Table(SYSTEM, *entrants, **settings)


def duel(**settings):
    return battle(ash(), bo(), **settings)


def passes(table, *names):
    for name in names:
        table.do(name, "pass")
    return table


def hp(table, *names):
    return [table[name].hp for name in names]
