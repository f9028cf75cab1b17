"""A starter catalog of our own, to show what the blocks can do."""

from typing import Any

EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Rising Crescent",
        "text": "A leaping cut that leaves you winded.",
        "attack": "slash",
        "costs": [{"resource": "sp", "amount": 20}],
        "cooldown": 3,
        "boosts": [{"multiplier": "1.5"}],
    },
    {
        "name": "Frost Needle",
        "text": "A sliver of ice that stiffens the legs.",
        "attack": "gift",
        "requires": [{"stat": "gift", "least": 2}],
        "damage": [{"amount": "gift * 10 + 1d10"}],
        "stat_changes": [{"stat": "dodge", "by": -2, "turns": 2}],
    },
    {
        "name": "Leg Sweep",
        "text": "A low kick that sometimes floors the target.",
        "attack": "physical",
        "uses": 2,
        "lost_actions": [{"loses": "turn", "chance": 30}],
    },
    {
        "name": "Infirmary Tonic",
        "kind": "item",
        "text": "Tastes of chalk, and works.",
        "targets": "ally",
        "consumed": True,
        "healing": [{"amount": "60", "pool": "sp"}],
        "cures": [{"effect": "Status Infliction"}],
    },
    {
        "name": "Weighted Wraps",
        "kind": "item",
        "text": "Lead shot, stitched across the knuckles.",
        "passives": [{"stat": "martial_damage", "by": 5}],
    },
    {
        "name": "Borrowed Scenery",
        "text": "Turn something in the room against your foe. The higher the roll, the better it goes.",
        "uses": 1,
        "dice": "1d10",
    },
]
