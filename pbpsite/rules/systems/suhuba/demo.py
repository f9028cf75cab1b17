"""A community to show the system off."""

from typing import Any

from pbpsite.rules.commands import Entrant
from pbpsite.rules.system import Demo, DemoBattle

COLUMNS = ("stage", "character_class", "weapon", "hp", "attack", "defense", "magic", "speed", "base_speed")
STATS = {
    "Renka": (2, "close range", "sword", 29, 6, 4, 0, 5, 15),
    "Ilasu": (3, "offensive magic", "offensive magic", 26, 1, 2, 7, 4, 22),
    "Odavi": (3, "dual range", "spear", 34, 6, 3, 0, 6, 18),
    "Mireth": (4, "defensive magic", "defensive magic", 30, 1, 3, 8, 4, 16),
    "Tavo": (2, "long range", "bow", 25, 5, 2, 0, 8, 25),
    "Dune Boar": (2, "heavy defense", "gauntlets", 40, 5, 3, 0, 0, 8),
    "Storm Heron": (4, "offensive magic", "offensive magic", 28, 2, 1, 6, 6, 20),
}
EXTRAS: dict[str, dict[str, Any]] = {
    "Renka": {"initiative": 2},
    "Ilasu": {"spells": ["fire 2", "ice 1", "lightning 1", "heal 1", "force 1"]},
    "Mireth": {"spells": ["water 2", "life 2", "repel 2", "wall 3", "speed 1"]},
    "Storm Heron": {"spells": ["lightning 3", "air 2", "earth mastery"]},
}
DESCRIPTIONS = {
    "Renka": "A caravan guard who sharpens her sword more often than it needs.",
    "Ilasu": "A glassblower's apprentice who found that the furnace would answer back.",
    "Odavi": "A river fisher. He has never lost a spear for longer than a minute.",
    "Mireth": "Keeper of the oasis well, and of everyone who falls down near it.",
    "Tavo": "A rooftop courier who prefers his quarrels at forty paces.",
    "Dune Boar": "All shoulders and tusks, and sure that the road belongs to it.",
    "Storm Heron": "It stands on one leg in the dry riverbed, and the sky darkens.",
}
BEASTS = ("Dune Boar", "Storm Heron")


def demo() -> Demo:
    duel = [_entrant("Renka", "A"), _entrant("Ilasu", "B")]
    keepers = [_entrant("Renka", "A"), _entrant("Mireth", "A", position="long")]
    pairs = [*keepers, _entrant("Odavi", "B"), _entrant("Ilasu", "B")]
    hunters = [_entrant("Odavi", "Caravan"), _entrant("Tavo", "Caravan", position="long")]
    hunt = [*hunters, *(_entrant(name, "Wilds") for name in BEASTS)]
    return Demo(
        "The Saffron Dunes",
        "Caravan guards and oasis mages settle their differences on the sand.",
        [
            DemoBattle("Steel and cinders", duel),
            DemoBattle("The quarrel at the well", pairs),
            DemoBattle("Ambush in the dry riverbed", hunt),
        ],
        DESCRIPTIONS,
    )


def _entrant(name: str, side: str, **options: str) -> Entrant:
    sheet = dict(zip(COLUMNS, STATS[name], strict=True)) | EXTRAS.get(name, {})
    return Entrant(name=name, side=side, sheet=sheet, npc=name in BEASTS, options=options)
