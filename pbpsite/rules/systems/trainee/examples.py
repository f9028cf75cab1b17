"""A starter catalog of our own invention."""

from typing import Any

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
