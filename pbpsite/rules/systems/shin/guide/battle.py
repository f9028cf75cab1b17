"""The rules page: sheets, turn order, the field, and what a GM adds."""

from pbpsite.rules.descriptions.guide import Part, Section, Table, from_text, inferred, invented
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.shin.combat.path import SPELL_BANDS, SPELL_RANGE
from pbpsite.rules.systems.shin.combat.rounds import ROLL_OFF
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.sheets.weapons import UNARMED

SHEETS = Section(
    "sheets",
    "Characters and beasts",
    [
        inferred(
            "There are no points to count: you pick a weapon and type in two pools (HP and Sp) and five "
            "stats. A player has at least 1 Dex. A beast may have none, and then rolls no critical die."
        ),
        inferred(
            "The same sums serve beasts, and players who fight each other. A beast has the opener, and "
            "whatever weapon or moves its GM gives it."
        ),
        invented(f"A beast without a weapon reaches {UNARMED.range} ft."),
    ],
)

ORDER = Section(
    "order",
    "Turn order",
    [
        (
            "Against beasts the parties alternate, players first. When players fight players, turns run from "
            "the highest Dex down, round after round."
        ),
        inferred(
            "Parties alternate if every enemy at the start is an NPC. A party's members act once each in "
            "any order, so nobody waits for a sleeping friend. Otherwise everyone goes by Dex, NPCs too."
        ),
        inferred(f"Fighters with equal Dex roll one d{ROLL_OFF} each at the start, highest first."),
        invented("If those dice are equal too, whoever joined first goes first."),
        "Someone who breaks into a battle acts, and from then on is last in the order.",
        inferred(
            "A latecomer acts when the current turn ends, has no second turn that round, and stays last "
            "whatever their Dex. Against beasts they simply act with their party."
        ),
    ],
)


def field(settings: Settings) -> Section:
    pace = "of any length" if settings.move_limit is None else f"of up to {settings.move_limit} ft"
    bands = [(f"Up to {feet} ft", f"{show(100 * power)}%") for feet, power in SPELL_BANDS.items()]
    parts: list[Part] = [
        (
            "A battle may be fought along a path, as long and busy as the GM likes. Monsters' places are "
            "announced first: 40/100 is 40 ft along a path of 100. Characters set out from 0, latecomers too."
        ),
        "A weapon strikes only an enemy within its range. A spell carries further, but weakens.",
        Table(
            "Spell power",
            ("Distance", "Damage"),
            [*bands, (f"{SPELL_RANGE + 1} ft or more", "Cannot be cast")],
        ),
        from_text("Exactly 10 ft is full power, and exactly 30 ft is too far."),
        inferred("Exactly 20 ft counts as the nearer band. Each target's loss is worked out after RES."),
        invented(
            f"Without a field, distance is ignored. On one, you get one free walk {pace} before your action. "
            "You can walk up to a living enemy but not past. An enemy exactly at your range is in range."
        ),
        invented(
            "The GM may leave a monster waiting further along the path. It is still a fair target, but it "
            "sits out every round until damage or the GM rouses it."
        ),
    ]
    return Section("field", "The field", parts)


ACTIONS = Section(
    "actions",
    "Added actions and items",
    [
        (
            "A GM can add actions to a battle, such as climbing a rock, at any combo cost. They "
            "fit into a combo like any move."
        ),
        inferred(
            "The rulebook has no items, healing or escape, so these are added actions too. A catalog entry "
            "used alone takes the turn. One with a cost in cc can be a link in a combo instead."
        ),
        invented(
            "An entry that makes a hit follows the usual sums, with its own multiplier. Damage that comes "
            "without a hit is fixed: Def, criticals and Defend leave it alone."
        ),
        invented(
            f"On a field, an entry's weapon hit has the weapon's range. Others reach {SPELL_RANGE} ft unless "
            "they say otherwise."
        ),
    ],
)

FALLING = Section(
    "falling",
    "At 0 HP",
    [
        "A beast usually dies at 0 HP, though some do not.",
        inferred(
            "A player at 0 HP is knocked out. When a beast that may survive gets there, the battle waits for "
            "a GM to keep it alive, start its second form or let it die."
        ),
        inferred("The last side standing wins at once, before anyone bleeds again."),
    ],
)
