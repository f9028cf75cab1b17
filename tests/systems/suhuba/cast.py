"""The fighters that these tests share. Whoever is listed first goes first."""

from pbpsite.rules import engine
from pbpsite.rules.systems.suhuba import SYSTEM
from tests.rules.table import Table, entrant

FIGHTER = {"stage": 2, "weapon": "sword", "hp": 30, "attack": 6, "defense": 4, "base_speed": 20}


def fighter(name, side, **changes):
    return entrant(SYSTEM, name, side, **FIGHTER | changes)


def ren(**changes):
    return fighter("Ren", "A", **changes)


def tor(**changes):
    return fighter("Tor", "B", **changes)


def boar(**changes):
    return fighter("Boar", "B", **changes)


def ila(*spells, **changes):
    mage = {"weapon": "offensive magic", "attack": 1, "magic": 5, "spells": list(spells)}
    return fighter("Ila", "A", **mage | changes)


def battle(*entrants, **settings):
    return Table(SYSTEM, *entrants, dice=range(15, 15 - len(entrants), -1), **settings)


def duel(**settings):
    return battle(ren(), tor(), **settings)


def hp(table, name):
    """Damage in these tests is a short decimal, so comparing floats is exact."""
    return float(table[name].hp)


def pending(table):
    return [(hit.target, float(hit.damage)) for hit in table.state.pending]


def damage(table):
    (hit,) = table.state.pending
    return float(hit.damage)


def offer(table, name, key):
    fighter = name and table[name]
    return next(each for each in engine.offers(SYSTEM, table.state, fighter) if each.id == key)


def wait(table, *names):
    for name in names:
        table.do(name, "end_turn")
    return table
