"""The cast. Ash moves first; unless a test says otherwise everyone has level 3 in all: 700 SP, 300 HP."""

from pbpsite.rules.systems.beata import SYSTEM
from tests.rules.table import Table, entrant


def student(name, side, **sheet):
    return entrant(SYSTEM, name, side, **({"gift": 3, "martial": 3, "endurance": 3} | sheet))


class Fight(Table):
    def pools(self, name):
        return self[name].pools["sp"].now, self[name].hp

    def set(self, name, **pools):
        for key, value in pools.items():
            self.set_pool(name, key, value)
        return self

    def offer(self, name, key):
        return next(each for each in SYSTEM.offers(self.state, self[name]) if each.key == key)

    def passes(self, turns=1):
        for _ in range(turns):
            self.do(self.waiting[0], "pass")
        return self

    @property
    def incoming(self):
        return [(hit.target, hit.damage) for hit in self.state.pending]


def duel(ash=None, bo=None, **settings):
    return Fight(SYSTEM, student("Ash", "A", **ash or {}), student("Bo", "B", **bo or {}), **settings)


def teams(ash=None, bo=None, cy=None, dee=None, **settings):
    """Ash and Cy against Bo and Dee, in alphabetical order."""
    cast = [("Ash", "A", ash), ("Bo", "B", bo), ("Cy", "A", cy), ("Dee", "B", dee)]
    return Fight(SYSTEM, *(student(name, side, **sheet or {}) for name, side, sheet in cast), **settings)
