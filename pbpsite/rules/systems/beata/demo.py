"""A sample community and a starter catalog, both of our own invention."""

from typing import Any

from pbpsite.rules.descriptions.demo import Demo, DemoBattle, DemoSheets


def _sheet(
    gift_text: str, weapon: str, ranks: tuple[int, int, int], moves: str, **more: Any
) -> dict[str, Any]:
    levels = dict(zip(("gift", "martial", "endurance"), ranks, strict=True))
    return {"gift_text": gift_text, "weapon": weapon, **levels, "moves": moves.split(), **more}


SHEETS = {
    "Cinder Voss": _sheet(
        "Breathes fire",
        "Iron-shod staff",
        (4, 2, 2),
        "standard power multi ace status evade environment",
        immunities="Heat and flame",
    ),
    "Marlo Quill": _sheet(
        "Bends glass and light",
        "Rapier",
        (3, 4, 3),
        "standard ace dazzle protect redirect accuracy immobilize",
    ),
    "Odile Thorn": _sheet(
        "Calls up briars and the things that live in them",
        "Sickle",
        (3, 1, 2),
        "summon_big summon_small drain heal status immobilize environment",
    ),
    "Tam Ferris": _sheet(
        "Takes the shape of animals",
        "Bare hands",
        (3, 3, 4),
        "transform heal",
        forms=[{"name": "Bear", "moves": ["power", "boost"]}, {"name": "Moth", "moves": ["evade", "dazzle"]}],
        self_only=["boost", "evade"],
    ),
    "The Proctor": _sheet(
        "Speaks straight into the mind",
        "A steel ruler",
        (5, 2, 3),
        "standard multi ace mind weaken redirect accuracy summon_small",
    ),
}
DESCRIPTIONS = {
    "Cinder Voss": "A third-year who has been moved to the stone dormitory, for everyone's sake.",
    "Marlo Quill": "Captain of the fencing club, and never quite standing where you see him.",
    "Odile Thorn": "Keeps the greenhouses. Something in the far one answers when she whistles.",
    "Tam Ferris": "Sleeps through most of the winter term, and has a note to excuse it.",
    "The Proctor": "Sets the practical examination. Knows what you were about to try.",
}
CAST = DemoSheets(SHEETS, npcs={"The Proctor"})

DEMO = Demo(
    "Kestrel Court Academy",
    "Gifted students settle their differences after the last bell.",
    [
        DemoBattle(
            "After the last bell", CAST.side("Ember", "Cinder Voss") + CAST.side("Glass", "Marlo Quill")
        ),
        DemoBattle(
            "East Hall against West",
            [
                *CAST.side("East", "Cinder Voss"),
                *CAST.side("West", "Marlo Quill"),
                *CAST.side("East", "Odile Thorn"),
                *CAST.side("West", "Tam Ferris"),
            ],
        ),
        DemoBattle(
            "The practical examination",
            CAST.side("Students", "Marlo Quill", "Odile Thorn", "Tam Ferris")
            + CAST.side("Staff", "The Proctor"),
            {"defence_uses_move": False, "stun_lock": "barred"},
        ),
    ],
    DESCRIPTIONS,
)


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
