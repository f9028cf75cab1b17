"""A sample community and a starter catalog, both of our own invention."""

from typing import Any

from pbpsite.rules.descriptions.demo import Demo, DemoBattle, DemoSheets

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


EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Health potion",
        "text": "Tastes of iron and blackberries.",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "8"}],
    },
    {
        "name": "Moonwell draught",
        "consumed": True,
        "targets": "self",
        "healing": [{"amount": "6", "pool": "mana"}],
    },
    {
        "name": "Phoenix ash",
        "text": "A pinch on the tongue of the fallen.",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "5", "revives": True}],
        "cures": [{"on": "target"}],
    },
    {
        "name": "Fire flask",
        "consumed": True,
        "attack": "ranged",
        "most_targets": 2,
        "over_time": [{"amount": "2", "turns": 2, "name": "Burning"}],
    },
    {
        "name": "Binding roots",
        "kind": "spell",
        "costs": [{"resource": "mana", "amount": 4}],
        "attack": "spell",
        "damage": [{"amount": "2"}],
        "lost_actions": [{"turns": 1, "save": 12}],
    },
    {
        "name": "Reckless swing",
        "kind": "alteration",
        "turns_blocked": 2,
        "requires": [{"stat": "strength", "least": 2}],
        "attack": "melee",
        "boosts": [{"roll_bonus": 3}],
        "stat_changes": [{"stat": "defence", "by": -2, "turns": 1, "on": "self", "when": "always"}],
    },
    {"name": "Hare's foot", "passives": [{"stat": "luck", "by": 1}]},
    {
        "name": "Mirror image",
        "kind": "spell",
        "text": "Doubles of the caster step out of the air. The die says how many.",
        "costs": [{"resource": "mana", "amount": 3}],
        "targets": "self",
        "dice": "1d4",
    },
]
