"""The rules page: what a fighter does with a turn."""

from pbpsite.rules.descriptions.guide import Part, Section, Table, from_text, inferred, invented
from pbpsite.rules.numbers import count, show
from pbpsite.rules.systems.shin.combat.path import RADIUS_FEET
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.sheets import sheet
from pbpsite.rules.systems.shin.sheets.moves import FINISHER_COST, OPENER
from pbpsite.rules.systems.shin.sheets.weapons import WEAPONS, Weapon

DEFENCES = {
    "per_hit": "Def comes off every hit, each hit of a many-hit move included, and no hit does less than 0.",
    "per_combo": "Here Def comes off once for each target, from the whole of the combo's weapon damage.",
}
RADII = {
    "target_count": (
        "Radius is the most enemies that a move can hit. It takes your targets in order, and leaves out "
        f"any who is more than {RADIUS_FEET} ft from one already taken."
    ),
    "all_in_reach": f"Here a Radius move hits every enemy within {RADIUS_FEET} ft of its main target.",
}


def combos(settings: Settings) -> Section:
    parts: list[Part] = [
        (
            f"Every combo starts with a free opener at {OPENER.summary}, however low your Dex. After it "
            "you add moves, each with a combo cost (cc), for as long as the costs add up to no more than Dex."
        ),
        "A hit does Atk times the move's multiplier, less the target's Def, and that comes off their HP.",
        from_text("Nothing is rolled to hit: every attack lands."),
        inferred(DEFENCES[settings.defense_applies]),
        inferred(
            "Dex is a budget that is whole again each turn. Spending it changes neither the stat nor the "
            "critical die, and none is saved up. A move may be repeated."
        ),
        inferred("The opener strikes one enemy within weapon range, with no Radius and no status."),
        inferred(
            "You may share a combo between enemies as you declare it. Hits on someone who has already "
            "fallen are wasted."
        ),
        invented(
            "For each target the order is: multiplier less Def or RES, never under 0; distance; critical; "
            "Defend; then round down, once for the whole turn."
        ),
    ]
    return Section("combos", "Combos", parts)


def weapons(settings: Settings) -> Section:
    parts: list[Part] = [
        "Each weapon has a range and three moves of its own.",
        *(_moves_table(settings.as_played(weapon)) for weapon in WEAPONS.values()),
        inferred(RADII[settings.radius]),
        inferred(
            "Only a Radius move's main target has to be in range. Every victim takes full damage, and "
            "allies are never caught."
        ),
    ]
    return Section("weapons", "Weapons", parts)


def _moves_table(weapon: Weapon) -> Table:
    rows = [(move.name, move.cost, move.summary) for move in weapon.moves]
    return Table(f"{weapon.name}, range {weapon.range} ft", ("Move", "cc", "Effect"), rows)


CRITICAL = Section(
    "critical",
    "Criticals and Focus",
    [
        (
            "A turn's attacks end with one die that has as many sides as you have Dex. If 3 or 7 divides the "
            "result, all of them do double damage."
        ),
        Table(
            "Chance of a critical",
            ("Dex", "Chance"),
            [(dex, sheet.critical_chance(dex)) for dex in (2, 10, 25, 50, 75, 100)],
        ),
        from_text(
            "The whole combo and its targets are declared before the roll. Doubling comes after Def, "
            "covers spells too, and is not repeated for a 21."
        ),
        "Focus gives up a turn to make the next one a critical for certain.",
        inferred(
            "Focus grants that critical and nothing more. It does not build up, survives being hit, and is "
            "lost if your next turn has no attack. The Bazooka's move of the same name is unrelated."
        ),
    ],
)

DEFEND = Section(
    "defend",
    "Defending",
    [
        "A defender takes half damage, so a critical does them only the normal amount.",
        inferred(
            "Defend takes your whole turn and lasts until your next. It covers every hit and spell, but "
            "neither keeps a status off you nor lessens Bleeding."
        ),
    ],
)


def statuses(settings: Settings) -> Section:
    dizzy = {
        "lose_turn": "Dizzy takes away the next turn, which goes by without a post.",
        "label": "Here Dizzy is only shown. The GM decides what it does, and ends it.",
    }
    turns = count(settings.bleeding_turns, "turn")
    bleeding = (
        f"Bleeding lasts {turns}. At the end of each, its bearer loses "
        f"{show(settings.bleeding_percent)}% of maximum HP, rounded down."
        if settings.bleeding_percent
        else f"Here Bleeding is only shown, for {turns}."
    )
    parts: list[Part] = [
        "Some moves may leave their target Dizzy or Bleeding. The rulebook does not say what either does.",
        invented(dizzy[settings.dizzy]),
        invented(bleeding),
        invented("Neither stacks: a second dose only starts the count again."),
        inferred(
            "A status takes hold if a d100 shows its chance or less, even from a hit that does no damage. "
            "It is rolled once for each move and target, in combo order, before the critical die."
        ),
    ]
    return Section("statuses", "Dizzy and Bleeding", parts)


MAGIC = Section(
    "magic",
    "Magic",
    [
        (
            "An Extractor sets a spell's cost in Sp and its multiplier. Each target takes Int times that "
            f"multiplier, less their own RES. For {FINISHER_COST} cc a spell can close a combo."
        ),
        inferred(
            "The rulebook leaves Extractors to another thread, so each sheet gives its own: cost, "
            "multiplier, number of targets and any status. Sp does not come back by itself, and cannot go "
            "below 0."
        ),
        inferred(
            "With any Dex you can cast a spell as your whole turn, without the opener. In a combo there is "
            "one spell at most, and it comes last."
        ),
    ],
)
