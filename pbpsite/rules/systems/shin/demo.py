"""A sample community and a starter catalog, both of our own invention."""

from typing import Any

from pbpsite.rules.descriptions.demo import Demo, DemoBattle, DemoSheets

COLUMNS = ("hp", "sp", "atk", "def", "int", "res", "dex", "weapon")
STATS = {
    "Kaede": (520, 10, 20, 14, 12, 10, 100, "sword"),
    "Jory": (480, 0, 19, 12, 6, 12, 85, "gun"),
    "Sunniva": (400, 40, 13, 9, 32, 22, 75, "whip"),
    "Brannoch": (560, 0, 21, 16, 4, 8, 75, "bazooka"),
    "Ysolde": (500, 0, 22, 15, 8, 11, 80, "polearm"),
    "Ash Hound": (160, 0, 16, 8, 0, 4, 30, None),
    "Lantern Moth": (120, 20, 10, 4, 20, 18, 0, None),
    "Gate Warden": (420, 0, 24, 18, 0, 12, 60, "knuckles"),
}
EXTRAS: dict[str, dict[str, Any]] = {
    "Kaede": {"spells": [{"name": "Spark", "sp": 5, "multiplier": 3, "targets": 1}]},
    "Sunniva": {
        "spells": [
            {"name": "Ember", "sp": 6, "multiplier": "2.5", "targets": 1},
            {"name": "Thunderhead", "sp": 14, "multiplier": 2, "targets": 3, "status": "Dizzy"},
        ]
    },
    "Ash Hound": {"moves": [{"name": "Maul", "cost": 25, "multiplier": "2.5", "status": "Bleeding"}]},
    "Lantern Moth": {"spells": [{"name": "Glare", "sp": 4, "multiplier": 2, "targets": 2}]},
    "Gate Warden": {"undying": True},
}
DESCRIPTIONS = {
    "Kaede": "A ferry guard who counts her sword strokes aloud, and has never needed a sixth.",
    "Jory": "He mends clocks by day, and trusts nothing that has no trigger.",
    "Sunniva": "A collector of cracked Extractors. Most of them still work, after a fashion.",
    "Brannoch": "A quarryman who was told to leave his tools at work.",
    "Ysolde": "The lamplighter of the causeway. Her pole has other uses.",
    "Ash Hound": "It leaves warm paw prints, and hunts whatever follows them.",
    "Lantern Moth": "As wide as a door, and bright enough to read by.",
    "Gate Warden": "A stone sentry that has been knocked down before. The gate is still shut.",
}
SHEETS = {name: dict(zip(COLUMNS, row, strict=True)) | EXTRAS.get(name, {}) for name, row in STATS.items()}
CAST = DemoSheets(SHEETS, npcs={"Ash Hound", "Lantern Moth", "Gate Warden"})

DEMO = Demo(
    "The Drowned Mile",
    "One long road over the marsh, and something waiting at every milestone.",
    [
        DemoBattle("Blade and barrel", CAST.side("A", "Kaede") + CAST.side("B", "Jory")),
        DemoBattle(
            "The road to the gate",
            [
                *CAST.side("Party", "Kaede", "Sunniva", "Brannoch"),
                *CAST.side("Beasts", "Ash Hound", position=20),
                *CAST.side("Beasts", "Lantern Moth", position=30),
                *CAST.side("Beasts", "Gate Warden", position=90, waiting=True),
            ],
            {"field": 100},
        ),
        DemoBattle(
            "Four at the toll house", CAST.side("A", "Ysolde", "Sunniva") + CAST.side("B", "Jory", "Brannoch")
        ),
    ],
    DESCRIPTIONS,
)


EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Marsh tonic",
        "text": "Bitter, green and quick. It can be swallowed in the middle of a combo.",
        "consumed": True,
        "costs": [{"resource": "cc", "amount": 25}],
        "targets": "ally",
        "healing": [{"amount": "60"}],
        "cures": [{"effect": "Bleeding"}],
    },
    {
        "name": "Waking salts",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "40", "revives": True}],
        "cures": [{"on": "target"}],
    },
    {
        "name": "Guard break",
        "kind": "technique",
        "text": "A feint that opens a gap in the armour, until the target's next turn ends.",
        "costs": [{"resource": "cc", "amount": 15}],
        "turns_blocked": 1,
        "stat_changes": [{"stat": "def", "by": -8, "turns": 1}],
    },
    {
        "name": "Leaping strike",
        "kind": "technique",
        "costs": [{"resource": "cc", "amount": 40}],
        "uses": 2,
        "requires": [{"stat": "dex", "least": 60}],
        "attack": "weapon",
        "boosts": [{"multiplier": 3}],
    },
    {
        "name": "Cinder Extractor",
        "kind": "extractor",
        "costs": [{"resource": "sp", "amount": 8}],
        "most_targets": 2,
        "attack": "spell",
        "boosts": [{"multiplier": 2}],
        "over_time": [{"amount": "10", "turns": 2, "name": "Burning", "chance": 50}],
    },
    {"name": "Runner's anklet", "passives": [{"stat": "dex", "by": 10}]},
    {
        "name": "Smoke pot",
        "text": "Thick smoke rolls along the path. The die says for how many feet.",
        "consumed": True,
        "targets": "self",
        "dice": "2d10",
    },
]
