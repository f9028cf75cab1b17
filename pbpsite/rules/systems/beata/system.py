"""The hooks that the engine calls."""

from pbpsite.rules.system import System
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheet import BeataSheets, Sheet
from pbpsite.rules.systems.beata.state import Battle, Combatant


class Beata(System[Battle, Combatant]):
    key = "beata"
    name = "Beata Academy"
    blurb = "Gifts and martial moves with damage from a chart. Stamina soaks up hits before health does."
    State, Sheet, Settings = Battle, Sheet, Settings
    sheets = BeataSheets()


Beata.__abstractmethods__ = frozenset()
