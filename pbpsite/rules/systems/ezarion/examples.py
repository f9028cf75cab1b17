"""A starter catalog of our own invention."""

from typing import Any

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
