"""A community to show the system off."""

from typing import Any

from pbpsite.rules.practice.demo import Demo, DemoBattle, DemoSheets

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
SHEETS = {name: dict(zip(COLUMNS, row, strict=True)) | EXTRAS.get(name, {}) for name, row in STATS.items()}
CAST = DemoSheets(SHEETS, npcs={"Dune Boar", "Storm Heron"})

DEMO = Demo(
    "The Saffron Dunes",
    "Caravan guards and oasis mages settle their differences on the sand.",
    [
        DemoBattle("Steel and cinders", CAST.side("A", "Renka") + CAST.side("B", "Ilasu")),
        DemoBattle(
            "The quarrel at the well",
            [
                *CAST.side("A", "Renka"),
                *CAST.side("A", "Mireth", position="long"),
                *CAST.side("B", "Odavi", "Ilasu"),
            ],
        ),
        DemoBattle(
            "Ambush in the dry riverbed",
            [
                *CAST.side("Caravan", "Odavi"),
                *CAST.side("Caravan", "Tavo", position="long"),
                *CAST.side("Wilds", "Dune Boar", "Storm Heron"),
            ],
        ),
    ],
    DESCRIPTIONS,
)
