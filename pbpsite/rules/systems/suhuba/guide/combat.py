"""The rules page: turns, attacks and the answers to them."""

from pbpsite.rules.descriptions.guide import Part, Ruling, Section, Table, from_text, inferred, seen_in_play
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.suhuba.combat.strikes import CRITICAL, DIVISORS, POWER_UP, SMALLEST
from pbpsite.rules.systems.suhuba.settings import STAGES, Settings
from pbpsite.rules.systems.suhuba.sheets.sheet import BASE_DEFENSE


def sections(settings: Settings) -> list[Section]:
    return [
        Section("sheet", "Your sheet and the turn order", SHEET),
        Section("turns", "A turn", TURNS),
        Section("attacking", "Attacking", ATTACKING),
        Section("dodging", "Dodging or taking a hit", [DODGING, _bands(settings), *DODGING_RULINGS]),
        Section("replies", "Counter and Retaliate", REPLIES),
        Section("stances", "Power Up, Full Defense and Aid Another", STANCES),
        Section("trips", "Trips", TRIPS),
    ]


def _bands(settings: Settings) -> Table:
    bands = {stage: settings.band(stage) for stage in STAGES}
    rows = [(stage, f"Under {band.half}", f"{band.half}+", f"{band.none}+") for stage, band in bands.items()]
    return Table("Dodge totals", ("Stage", "Full damage", "Half damage", "No damage"), rows)


SHEET: list[str | Ruling] = [
    (
        f"Your stage, from {STAGES[0]} to {STAGES[-1]}, decides which specials you can have, the totals that "
        "your dodges need and how often your spells bring an ailment. To move up, edit your sheet."
    ),
    (
        "When a battle starts, each fighter rolls one die with as many sides as their base Speed. Turns "
        "run from the best total to the worst, and a tie goes to the greater base Speed."
    ),
    from_text("Only the bonus from weapons and items is added to that roll."),
    inferred("Fighters who are still level roll again. A latecomer rolls, and slots in by the total."),
    seen_in_play("You type in your bonuses and maximum HP, since real sheets fit no single formula."),
]
TURNS: list[Part] = [
    "A turn has two halves, and a full action takes both. You may forfeit instead, and lose.",
    Table(
        "What each action takes",
        ("Takes", "Actions"),
        [
            ("A full action", "Attack, Charge, any spell but Heal, Aid Another, Full Defense, most specials"),
            ("A half action", "Dodge, Counter, Retaliate, Trip, Move, Retreat, Heal, an item, Power Up"),
            ("Nothing", "Taking a hit, rolling against a trip"),
        ],
    ),
    seen_in_play("We count turns, not forum posts: one turn may be spread over several."),
    from_text("You see how your first half action went before you choose the second."),
    inferred("Move and items are once a turn. Other half actions, such as Heal, can be repeated."),
    inferred("In a team battle, a knockout or a forfeit removes that fighter alone."),
    inferred("A side has won once its enemies are out and no pending hit could make it a draw."),
]
ATTACKING: list[Part] = [
    (
        f"An attack is two d20s. The first, with your Attack bonus, has to reach {BASE_DEFENSE} plus the "
        "target's Defense bonus. The second gives the damage."
    ),
    Table(
        "Damage",
        ("Kind", "Formula"),
        [(form.capitalize(), f"(die + bonus) / {divisor}") for form, divisor in DIVISORS.items()],
    ),
    (
        f"A natural 20 on the first die multiplies the damage by {show(CRITICAL)}. On a natural 1 you "
        "suffer a quarter of the damage yourself, and the target is still hit in full if the total is high "
        "enough."
    ),
    (
        "Something that raises a bonus counts inside these formulas. Something that adds damage comes "
        "after them."
    ),
    inferred("A natural 20 always hits. Only the hit die can be a critical or a fumble."),
    seen_in_play("A fumble hurts at once, once per attack, and leaves out Power Up and other added damage."),
    inferred("If your own fumble fells you, your hit still stands, so the battle can be drawn."),
    seen_in_play("Damage is never rounded and never negative. It is kept exact, and shown to two decimals."),
    inferred(
        "Damage is worked out in this order: formula, Flare, critical, added damage and Power Up, halving "
        "across targets, Full Defense, the dodge, Aid Another."
    ),
    inferred(f"Damage halved across targets to less than {show(SMALLEST)} is 0."),
]
DODGING = (
    "To dodge, roll a d20 and add half your Speed bonus, rounded up. You can try it even against a hit that "
    "would leave you at 0 HP, but no spell or item heals you from there."
)
DODGING_RULINGS = [
    seen_in_play(
        "The book prints one set of totals, but stages have differed in play, so they are a setting."
    ),
    seen_in_play("A hit waits until your own turn. Choosing anything but Dodge means taking it first."),
    from_text("If taking it would knock you out, you can only dodge, take it or forfeit."),
    inferred("If the dodge still leaves you at 0 HP, you are out, with no second half action."),
    inferred("An ally can heal you while such a hit is waiting, but not after it has landed."),
    seen_in_play("Each hit needs its own dodge and allows one try, so you can dodge two in a turn."),
    inferred("Spells, charges, counters and retaliations can be dodged. Burns and fumbles cannot."),
]
REPLIES: list[str | Ruling] = [
    (
        "After an enemy has hurt you, you can Counter: a hit die and a damage die, with criticals and "
        "fumbles. A magic user may use the Magic bonus for it, at the price of one spell use."
    ),
    "After a dodge that spared you all damage, you can Retaliate. Neither reply can inflict an ailment.",
    inferred("You can counter anyone whose hit hurt you since your last turn, once for each hit."),
    seen_in_play("Half damage is enough for a counter. A burn is not."),
    from_text("A counter is two d20s, and can itself be countered."),
    inferred("A magic counter draws on an attack spell of your choice, never on Flare."),
    from_text("Retaliate takes the dodge die's own face and your Attack bonus, and has no hit roll."),
    inferred("Each clean dodge allows one retaliation, and both replies need the enemy in reach."),
]
STANCES: list[str | Ruling] = [
    (
        f"Power Up closes your turn. It gives your next attack, counter or retaliation +{POWER_UP} to hit "
        f"and +{POWER_UP} damage after any critical, or else gives a dodge +{POWER_UP}."
    ),
    inferred(
        "Power Up keeps until it is used and does not stack. A miss spends it, but a stumbled charge does "
        "not. You choose it before a dodge, and lose it only if it improves the result."
    ),
    (
        "Full Defense makes your Defense bonus count twice for a round, and halves damage for two rounds, "
        "which your card shows as Braced. It leaves no time to move or use an item, and does nothing about a "
        "hit that was made before it."
    ),
    inferred(
        "A Defense penalty is not doubled. Every attack made before your second turn from now is halved, and "
        "you act as you like on the turn between."
    ),
    "With Aid Another, you and an ally share equally the damage aimed at them, whoever deals it.",
    inferred(
        "Aid covers each hit that lands on the ally until you next act, after their dodge. You cannot "
        "dodge or counter your share, ailments stay with the ally, and an ally has one helper at a time."
    ),
]
TRIPS: list[str | Ruling] = [
    (
        "To trip, roll a d20 plus Attack. The target rolls a d20 plus Speed and falls unless theirs is "
        "higher. Someone tripped has a single half action that turn, and cannot attack or charge. A trip "
        "does no damage, so it allows no counter."
    ),
    inferred("The target's roll is free, and is the first thing that they do on their turn."),
    inferred("You get one try on each target in a turn."),
    inferred("Counter and Retaliate are attacks, so being tripped rules them out too."),
]
