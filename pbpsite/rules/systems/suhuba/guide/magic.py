"""The rules page: spells, and a community's own specials, items and familiars."""

from pbpsite.rules.descriptions.guide import Part, Section, Table, from_text, inferred, seen_in_play
from pbpsite.rules.numbers import count, show, signed
from pbpsite.rules.systems.suhuba.sheets import spells
from pbpsite.rules.systems.suhuba.sheets.sheet import CLASSES
from pbpsite.rules.systems.suhuba.stats import STATS

STAT_USES = {
    "hit": "Added to the hit die alone",
    "damage": "Added after the formula and any critical; it also has physical and magic kinds",
    "rolls": "Added to hit, damage, dodge, trip and support rolls",
    "critical": "At +1 or more, every hit is critical",
    "follow_up": "At +3, a natural 18 to 20 on a weapon attack adds a sure hit for half the formula's damage",
    "sure_damage": "That much more damage on each hit, which no dodge reduces",
    "healing": "Changes what the bearer's Heal and Life restore",
    "damage_taken": "Changes each hit as it lands on the bearer",
    "ends_below": "All of the entry's effects end when the bearer's HP drops under this",
}


def sections() -> list[Section]:
    return [
        Section("spells", "Spells", SPELLS),
        Section("elements", "Attack spells and ailments", ELEMENTS),
        Section("support", "Support spells", SUPPORT),
        Section("specials", "Specials, items and familiars", SPECIALS),
    ]


def _effect(status: spells.Status) -> str:
    if status.paralyses:
        return "Can only Power Up"
    if status.damage:
        return f"Loses {status.damage} HP a turn"
    return f"{STATS[status.stat]} {signed(status.by)}{' for the caster' if status.on_caster else ''}"


SPELLS: list[Part] = [
    (
        f"A magic user brings up to {spells.SLOTS} spells of any kinds, and each level of a spell fills a "
        "slot of its own. A spell's level sets how often it can be cast in one battle, and on how many at "
        "once."
    ),
    Table(
        "Spell levels",
        ("Level", "Uses", "Targets", "Uses of Life"),
        [
            (rank.capitalize(), level.uses, level.targets or "Any number", level.life_uses)
            for rank, level in spells.LEVELS.items()
        ],
    ),
    (
        f"Flare needs no slot and never runs out. It deals {show(spells.FLARE_STRENGTH * 100)}% damage, and "
        "cannot power a special."
    ),
    inferred("A magic user is anyone whose weapon is magic, or who carries a spell."),
    seen_in_play("An attack spell is rolled like a weapon, with the Magic bonus. A miss still spends a use."),
    inferred(
        "Effects count their bearer's turns, but not the turn in which you cast one on yourself. A change to "
        "Defense lasts that many rounds of enemy attacks. Casting again renews an effect and never stacks."
    ),
]
ELEMENTS: list[Part] = [
    (
        "A spell on several targets strikes each once, in the order that you give, and is checked against "
        "each one's Defense. The damage halves from one target to the next."
    ),
    inferred("One hit die serves all the targets, and a target that is missed still halves it."),
    (
        "An element adds a third d20. If the spell hits and that die is high enough, the first fighter hit "
        "suffers its ailment. A fighter has one ailment at most, and the die is left out against one who "
        "has it."
    ),
    Table(
        "The third die",
        ("Caster's stage", "Needs"),
        [(stage, f"{needs}+") for stage, needs in spells.STATUS_NEEDS.items()],
    ),
    Table(
        "Elements",
        ("Element", "Brings", "Effect", "Lasts"),
        [
            (element.title(), status.name, _effect(status), count(status.turns, "turn"))
            for element, status in spells.ELEMENTS.items()
        ],
    ),
    inferred("A Stage 1 caster rolls no third die."),
    seen_in_play("A full dodge avoids the ailment too. A half dodge does not."),
    inferred(
        "A burn costs its HP on each of your turns, beginning with the one it lands in: after your last "
        "pending hit, or else at your first action. It can knock you out."
    ),
    inferred("You can dodge the lightning itself. Once it paralyses you, that turn is Power Up only."),
    inferred(
        "An ailment is neither replaced nor renewed. Buffs and trips are not ailments. Air helps its caster "
        "as soon as it hits, but has no third die against someone with an ailment."
    ),
    from_text("Water leaves the Magic bonus alone."),
    inferred("Ice hinders dodges and rolls against trips, and does not change the turn order."),
]
SUPPORT: list[Part] = [
    "Each of these is a d20 plus Magic, cast on yourself or an ally. Heal is a half action.",
    Table(
        "Support spells",
        ("Spell", "Does"),
        [
            *((name.title(), f"Restores the total / {by}") for name, by in spells.HEALING_DIVISORS.items()),
            (
                "Repel",
                f"On {spells.REPEL_NEEDS}+, ends ailments and bars them for {spells.REPEL_TURNS} turns",
            ),
            *(
                (
                    name.title(),
                    f"Raises {' and '.join(map(STATS.__getitem__, buff.stats))} for {buff.turns} turns",
                )
                for name, buff in spells.BUFFS.items()
            ),
        ],
    ),
    Table(
        "How much Force, Wall and Speed give",
        ("Total", "Bonus"),
        [(f"{lowest}+", signed(by)) for by, lowest in spells.BUFF_NEEDS.items()],
    ),
    inferred("On several allies, one roll serves them all undivided. Life has a single target."),
    inferred("Healing stops at maximum HP. Life is a greater Heal, and revives nobody."),
    inferred("Repel also stops a special's damage over time, such as bleeding."),
]
SPECIALS: list[Part] = [
    (
        "A class has one special for each stage, and you keep those of earlier stages. Unless it says "
        "otherwise, a special is declared as the turn begins and takes all of it. You can use one item in "
        "a turn."
    ),
    f"The classes are {', '.join(CLASSES.values())}.",
    (
        "Each community enters its own specials, items and familiars in its catalog. A special's stage is "
        "its Stage requirement. One that works at any range can be used while retreating, unless it is an "
        "attack."
    ),
    inferred("A special that is blocked for 2 turns, used on your first turn, is ready on your fourth."),
    inferred("An entry that deals damage without an attack roll always hits, but can be dodged."),
    inferred("A magic special spends one use of an attack spell, unless it has a cost of its own."),
    seen_in_play(
        "You bring one familiar. Its passive lasts the battle, and its active opens a turn for free."
    ),
    inferred("A stat change that takes no action counts the turn in which it is used as its first."),
    Table(
        "What else an entry's stat changes can do",
        ("Stat", "Meaning"),
        [(STATS[key], meaning) for key, meaning in STAT_USES.items()],
    ),
]
