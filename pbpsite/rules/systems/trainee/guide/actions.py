"""The rules page: what can be done on foot."""

from pbpsite.rules.descriptions.guide import Section, Table, from_text, inferred, invented
from pbpsite.rules.systems.trainee.settings import Settings
from pbpsite.rules.systems.trainee.stats import DIE, PIERCE, SUCCESS, modifier, share

TURNS = Section(
    "turns",
    "Turns",
    [
        (
            "On your turn you may move once and do one major thing: attack, cast, guard, use an item, "
            "or anything else that would fill five seconds. Talking costs nothing."
        ),
        inferred("Players go in the order they joined, then the NPCs. A GM can change the order."),
        inferred(
            "Stats are entered freely, with one base value each. There are no ranges or speeds, so "
            "movement is a note that goes with your action."
        ),
        from_text("Every division rounds to the nearest whole number, and a half goes up. A hit can deal 0."),
        inferred("A side loses when all of its fighters are unconscious or gone."),
    ],
)
ATTACKS = Section(
    "attacks",
    "Attacks",
    [
        (
            f"Roll a d{DIE} and add your modifier, a quarter of your Strength. A total of {SUCCESS} or "
            "more hits."
        ),
        (
            "The same die gives the damage: add its face to your Strength and take a quarter. A 13 with "
            "Strength 17 deals 8. Against a Defense above your Strength, the damage is a quarter of the "
            "face alone."
        ),
        Table(
            "Modifiers",
            ["Stat", "Modifier", "Face needed"],
            [[f"{max(0, 4 * by - 2)}-{4 * by + 1}", f"+{modifier(4 * by)}", SUCCESS - by] for by in range(8)],
        ),
        from_text("The rulebook's Attack Power is Strength, and every formula uses current values."),
        from_text(
            "A Defense equal to the attacker's Strength does nothing. Magic ignores Defense, and so "
            "does the roll to hit."
        ),
        inferred(f"A natural {DIE} hits whatever the penalties."),
        inferred("However far it is lowered, a stat never counts as less than 0."),
    ],
)
MAGIC = Section(
    "magic",
    "Magic and powers",
    [
        (
            f"Magic and special powers roll a d{DIE} plus a quarter of your Magic, and work on {SUCCESS} "
            "or more. For damage, add the die's face to your Magic and take a quarter: an 18 with Magic "
            "13 deals 8."
        ),
        (
            "Your profile gives each power's Stamina cost, effects and extra dice. The modifier never "
            "makes an effect stronger."
        ),
        from_text("A power rolls as magic unless the profile says that it uses Strength or needs no roll."),
        inferred(
            "You pay for a power as you declare it, hit or miss, and cannot spend more than you have. "
            "Plain magic is free."
        ),
        inferred(
            "A power's stat changes last the battle unless it gives a number of turns, and using it "
            "again adds to them."
        ),
        invented(
            "Extra dice are rolled once the power has landed, and add to its damage or else to its "
            "healing. One roll serves all of a power's targets. A power that needs no roll counts its "
            "face as 0, but must still roll against a guard."
        ),
    ],
)


def guarding(settings: Settings) -> Section:
    lasts = {
        "enemy_post": inferred("A guard holds through the next enemy post, however many allies post first."),
        "next_post": from_text("A guard holds through the very next post, even an ally's."),
    }[settings.guard_lasts]
    half, example = {
        "half_modifier": ("your Strength modifier", share(modifier(17), 2)),
        "half_strength": ("your Strength", share(17, 2)),
    }[settings.pierce_damage]
    return Section(
        "guard",
        "Guarding (Initiative Defend)",
        [
            (
                "Instead of attacking or using a power, you may announce out of character that you are "
                "braced for a blow, behind a weapon, a power or any object. The attack that follows is "
                f"blocked unless its die shows {PIERCE} to {DIE}."
            ),
            "A GM may take guarding away from one fighter or from all, if it is overused."
            if settings.guard
            else "Guarding is switched off in this community, unless a battle allows it.",
            lasts,
            inferred(
                "NPCs who move one after another share one post. A guard always ends by your next turn, and "
                "never undoes an earlier hit."
            ),
            inferred(
                f"Piercing a guard deals half of {half}, so Strength 17 deals {example}. Defense and extra "
                f"dice play no part, and a natural {DIE} doubles it."
            ),
            inferred(
                "A guard also stops enemy magic, which pierces with Magic in place of Strength and leaves "
                "its effects only if it does. It does not stop an ally's fumble, and a natural 1 against it "
                "still fumbles."
            ),
        ],
    )
