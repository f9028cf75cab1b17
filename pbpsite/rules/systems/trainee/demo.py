"""A sample community and a starter catalog, both of our own invention."""

from typing import Any

from pbpsite.rules.descriptions.demo import Demo, DemoBattle, DemoSheets
from pbpsite.rules.systems.trainee.combat.flight import CREW, ENEMY

TAMSIN, ORRIN, PIA, LURKER, BRUTE = "Tamsin", "Orrin", "Pia", "Gutter Shade", "Bell Brute"
SHIP, SKIFF, BARGE = "Marzipan", "Thorn Skiff", "Gloom Barge"


def _stats(hp: int, strength: int, defense: int, magic: int, stamina: int) -> dict[str, int]:
    return {"hp": hp, "strength": strength, "defense": defense, "magic": magic, "stamina": stamina}


SHEETS: dict[str, dict[str, Any]] = {
    TAMSIN: _stats(26, 17, 12, 8, 16)
    | {
        "powers": [
            {"name": "Comet cut", "stamina": 5, "damage": True, "roll": "strength", "dice": "1d6"},
            {"name": "Set jaw", "stamina": 2, "modifies": {"defense": 4}, "turns": 3, "roll": "none"},
        ]
    },
    ORRIN: _stats(22, 9, 18, 16, 18)
    | {
        "powers": [
            {"name": "Chain spark", "stamina": 4, "damage": True, "most_targets": 2},
            {"name": "Rust", "stamina": 3, "modifies": {"defense": -5}},
        ]
    },
    PIA: _stats(20, 11, 10, 14, 20)
    | {
        "powers": [
            {"name": "Warm hands", "stamina": 4, "modifies": {"hp": 4}, "dice": "1d4"},
            {"name": "Lullaby", "stamina": 3, "modifies": {"stamina": -4}, "condition": "Drowsy", "turns": 2},
        ]
    },
    LURKER: _stats(14, 10, 8, 10, 12),
    BRUTE: _stats(32, 16, 17, 2, 14)
    | {"powers": [{"name": "Toll", "stamina": 5, "damage": True, "roll": "strength", "most_targets": 3}]},
    SHIP: {"ship": True, "hp": 40, "power": 12, "charge": 3},
    SKIFF: {"ship": True, "hp": 12, "power": 6},
    BARGE: {"ship": True, "hp": 24, "power": 10},
}
DESCRIPTIONS = {
    TAMSIN: "A ferryman's daughter who swings first and reads the lesson notes afterwards.",
    ORRIN: "Top of the class in theory, and armoured against the practice.",
    PIA: "Carries everyone's bandages and hums when she is frightened.",
    LURKER: "A puddle of dark with eyes, found wherever a street lamp has failed.",
    BRUTE: "It wears the town's missing bell, and rings with every step.",
    SHIP: "The academy's oldest Gummi Ship, patched in seven colours.",
    SKIFF: "A Heartless scout: all spines and no hull.",
    BARGE: "A slow Heartless gunboat that blots out the stars behind it.",
}
CAST = DemoSheets(SHEETS, npcs={LURKER, BRUTE, SKIFF, BARGE})

DEMO = Demo(
    "Starwake Academy",
    "Trainees learn to hold back the dark, on foot and between the worlds.",
    [
        DemoBattle(
            "Sparring at first bell", CAST.side("A", TAMSIN) + CAST.side("B", ORRIN), {"location": "The yard"}
        ),
        DemoBattle(
            "Trouble in Clocktower Square",
            CAST.side("A", TAMSIN, ORRIN, PIA) + CAST.side("B", LURKER, BRUTE),
            {"location": "Clocktower Square"},
        ),
        DemoBattle(
            "The Marzipan's night run",
            CAST.side(CREW, SHIP, TAMSIN, ORRIN, PIA) + CAST.side(ENEMY, SKIFF, BARGE),
            {"mode": "gummi", "location": "The lanes between worlds"},
        ),
    ],
    DESCRIPTIONS,
)


EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Potion",
        "text": "Standard issue. Also wakes the unconscious.",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "8"}],
    },
    {
        "name": "Trail biscuit",
        "text": "Dry enough to bring anyone to their senses.",
        "consumed": True,
        "targets": "ally",
        "healing": [{"amount": "6", "pool": "stamina"}],
    },
    {"name": "Firecracker", "consumed": True, "most_targets": 2, "damage": [{"amount": "1d4"}]},
    {
        "name": "Mending light",
        "kind": "power",
        "costs": [{"resource": "stamina", "amount": 3}],
        "targets": "ally",
        "attack": "effect",
        "healing": [{"amount": "1d6 + 2"}],
        "cures": [{"on": "target"}],
    },
    {
        "name": "Cinder wheel",
        "kind": "power",
        "costs": [{"resource": "stamina", "amount": 4}],
        "attack": "magic",
        "over_time": [{"amount": "1", "turns": 3, "name": "Scorched"}],
    },
    {
        "name": "Pommel knock",
        "kind": "power",
        "costs": [{"resource": "stamina", "amount": 3}],
        "turns_blocked": 2,
        "attack": "weapon",
        "lost_actions": [{"turns": 1, "chance": 50}],
    },
    {"name": "Padded jacket", "passives": [{"stat": "defense", "by": 2}]},
    {
        "name": "Paper decoy",
        "kind": "power",
        "text": "A folded double walks off in your place. The die says how convincing it is.",
        "costs": [{"resource": "stamina", "amount": 2}],
        "targets": "self",
        "dice": "1d20",
    },
]
