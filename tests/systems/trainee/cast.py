"""Kai and Nox on foot, and a crew aboard the Gummi."""

from pbpsite.rules.systems.trainee import SYSTEM
from tests.rules.table import Table, entrant

USUAL = {"hp": 30, "strength": 17, "defense": 10, "magic": 13, "stamina": 20}
SPARK = {"name": "Spark", "stamina": 4, "damage": True}
SUNDER = {"name": "Sunder", "stamina": 2, "modifies": {"defense": -5}}
MEND = {"name": "Mend", "stamina": 2, "modifies": {"hp": 6}}
EXAMPLES = {entry["name"]: entry for entry in SYSTEM.catalog.examples()}


def trainee(name, side, **changes):
    return entrant(SYSTEM, name, side, **USUAL | changes)


def ship(name, side="B", **changes):
    return entrant(SYSTEM, name, side, **{"ship": True, "npc": side == "B", "hp": 20, "power": 8} | changes)


def duel(kai=None, nox=None, **settings):
    return Table(SYSTEM, trainee("Kai", "A", **kai or {}), trainee("Nox", "B", **nox or {}), **settings)


def party(kai=None, ama=None, nox=None, **settings):
    """Kai and Ama against the NPCs Nox and Imp."""
    return Table(
        SYSTEM,
        trainee("Kai", "A", **kai or {}),
        trainee("Ama", "A", **ama or {}),
        trainee("Nox", "B", npc=True, **nox or {}),
        trainee("Imp", "B", npc=True),
        **settings,
    )


def flight(gummi=None, raider=None, kai=None):
    """Kai, Ama and Jun aboard the Gummi, against the Raider."""
    own = ship("Gummi", "A", **{"hp": 30, "power": 12, "charge": 2} | (gummi or {}))
    crew = [trainee("Kai", "A", **kai or {}), trainee("Ama", "A"), trainee("Jun", "A")]
    return Table(SYSTEM, own, *crew, ship("Raider", **raider or {}), mode="gummi")


def until(table, name):
    """Everyone passes until it is this fighter's turn."""
    while table.waiting != [name]:
        table.do(table.waiting[0], "pass")
    return table
