"""A sample community and a starter catalog, both of our own invention."""

from typing import Any

from pbpsite.rules.descriptions.demo import Demo, DemoBattle, DemoSheets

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


EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Reed Cutter",
        "text": "A low, level sweep that leaves a stinging cut.",
        "turns_blocked": 3,
        "classes": ["close range", "dual range"],
        "attack": "weapon",
        "boosts": [{"roll_bonus": 2}],
        "over_time": [{"name": "Cut", "amount": "1.5", "turns": 2}],
    },
    {
        "name": "Noon Glare",
        "text": "A spell drawn out into a sheet of white light.",
        "turns_blocked": 3,
        "requires": [{"stat": "stage", "least": 2}],
        "classes": ["offensive magic"],
        "attack": "magic",
        "most_targets": 2,
        "damage": [{"amount": "2"}],
        "stat_changes": [{"stat": "hit", "by": -2, "turns": 2, "when": "undodged"}],
    },
    {
        "name": "Second Breath",
        "text": "A moment's stillness, even on the run.",
        "action": "opening",
        "uses": 1,
        "requires": [{"stat": "stage", "least": 3}],
        "targets": "self",
        "any_range": True,
        "healing": [{"amount": "4"}],
        "cures": [{"effect": "Burn"}],
    },
    {
        "name": "Cactus Nectar",
        "kind": "item",
        "text": "Sweet, sticky and gone in one swallow.",
        "action": "half",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "1d4 + 2"}],
    },
    {
        "name": "Burr Pouch",
        "kind": "item",
        "text": "A fistful of hooked seeds, flung at the feet.",
        "action": "half",
        "consumed": True,
        "lost_actions": [{"loses": "half", "save": 12}],
    },
    {
        "name": "Lantern Moth",
        "kind": "familiar",
        "text": "It flutters a warning just before the blow falls.",
        "action": "free",
        "uses": 2,
        "targets": "self",
        "passives": [{"stat": "hit", "by": 1}],
        "stat_changes": [{"stat": "dodge", "by": 2, "turns": 1}],
    },
    {
        "name": "Mirage Jar",
        "kind": "item",
        "text": "Open it and say what the enemy sees. The higher the roll, the more they believe it.",
        "action": "half",
        "uses": 1,
        "dice": "1d20",
    },
]
