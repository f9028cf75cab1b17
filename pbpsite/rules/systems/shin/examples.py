"""A starter catalog of our own invention."""

from typing import Any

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
