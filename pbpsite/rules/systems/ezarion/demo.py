"""A community to show Ezarion off."""

from typing import Any

from pbpsite.rules.practice.demo import Demo, DemoBattle, DemoSheets

VENOM = {"name": "Venom", "damage": 2, "turns": 2}
CHILL = {"name": "Chill", "damage": 1, "turns": 2, "stat": "acrobatics", "by": -2}
DAZE = {"name": "Daze", "turns": 1, "stuns": True, "save": 10}

BRANNOCH, ISAUDE, KESTREL, ODO, WARDEN = "Brannoch", "Isaude", "Kestrel", "Brother Odo", "Barrow Warden"
SHEETS: dict[str, dict[str, Any]] = {
    BRANNOCH: {
        "level": 2,
        "strength": 4,
        "resolve": 3,
        "resistance": 1,
        "luck": 2,
        "death_tickets": 1,
        "alterations": ["Ox-backed", "Light sleeper"],
        "weapons": [
            {"name": "Toll axe", "damage": 2, "style": "melee", "two_handed": True},
            {"name": "Boot dagger", "roll": 1, "sidearm": True},
        ],
        "armour": [{"name": "Ring mail", "reduction": 1, "needs": "strength", "least": 3}],
    },
    ISAUDE: {
        "level": 2,
        "focus": 4,
        "acrobatics": 3,
        "mana": 2,
        "luck": 1,
        "alterations": ["Winter-born"],
        "spells": [
            {"name": "Rime lance", "mana": 3, "damage": 6, "effect": CHILL},
            {"name": "Hailfall", "mana": 5, "damage": 4, "most_targets": 3},
            {"name": "Cold spark", "damage": 3},
        ],
    },
    KESTREL: {
        "level": 3,
        "strength": 4,
        "dexterity": 4,
        "acrobatics": 4,
        "luck": 3,
        "death_tickets": 1,
        "alterations": ["Night eyes", "Sure-footed"],
        "weapons": [
            {"name": "Sabre", "damage": 2, "style": "melee"},
            {"name": "Adder knife", "roll": 1, "effect": VENOM},
            {"name": "Horn bow", "roll": 2, "style": "ranged", "two_handed": True},
        ],
    },
    ODO: {
        "level": 2,
        "strength": 2,
        "resolve": 4,
        "resistance": 2,
        "mana": 2,
        "weapons": [{"name": "Bell staff", "style": "melee", "two_handed": True, "effect": DAZE}],
        "armour": [{"name": "Blessed habit", "stat": "resistance", "by": 2}],
        "spells": [{"name": "Mend", "mana": 4, "healing": 6}],
    },
    WARDEN: {
        "level": 5,
        "strength": 6,
        "resolve": 6,
        "resistance": 4,
        "focus": 3,
        "weapons": [{"name": "Grave scythe", "style": "melee", "two_handed": True, "most_targets": 2}],
        "spells": [{"name": "Barrow breath", "mana": 5, "damage": 3, "most_targets": 3, "effect": CHILL}],
    },
}
DESCRIPTIONS = {
    BRANNOCH: "Kept the toll bridge for twenty years, and still stands as if someone might try to get past.",
    ISAUDE: "A hedge mage from above the snow line. Her tea is always cold by the second sip.",
    KESTREL: "A courier who carries two blades, one bow and other people's secrets.",
    ODO: "A wandering bell-ringer who mends his sparring partners as cheerfully as he dents them.",
    WARDEN: "Whatever was buried to guard the old kings has not been told that they are gone.",
}
CAST = DemoSheets(SHEETS, npcs={WARDEN})

DEMO = Demo(
    "The Lantern Marches",
    "Sellswords and hedge mages on a border where the lamps must never go out.",
    [
        DemoBattle("Steel and frost at the toll bridge", CAST.side("A", BRANNOCH) + CAST.side("B", ISAUDE)),
        DemoBattle("The harvest tourney", CAST.side("A", BRANNOCH, ISAUDE) + CAST.side("B", KESTREL, ODO)),
        DemoBattle(
            "Under the kings' barrow",
            CAST.side("A", KESTREL, BRANNOCH, ISAUDE) + CAST.side("B", WARDEN),
            {"lethal": True},
        ),
        DemoBattle("A bout before matins", CAST.side("A", ODO) + CAST.side("B", KESTREL), {"mode": "honor"}),
    ],
    DESCRIPTIONS,
)
