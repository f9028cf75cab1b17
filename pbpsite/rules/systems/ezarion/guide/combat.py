"""The rules page: how a fight goes."""

from pbpsite.rules.descriptions.guide import Section, from_text, inferred, invented
from pbpsite.rules.systems.ezarion.settings import Settings

METHODS = Section(
    "methods",
    "Dice, Honor and house rules",
    [
        (
            "A fight is settled either by dice or on the players' honour. The rules here always apply, and "
            "players may add their own if both parties agree."
        ),
        inferred(
            "Honor combat is named but never explained. An Honor room rolls nothing: it keeps the turn "
            "order, and each player reports their own HP and mana. Spells and items are played out in the "
            "posts alone."
        ),
        inferred(
            "A house rule is proposed in the room, on your turn or by a GM. One fighter answers for each "
            "side, and once all agree it is shown to everyone. The site does not apply it for you."
        ),
    ],
)


TURNS = Section(
    "turns",
    "Turns",
    [
        (
            "Each turn you do one thing: attack, heal, use an item or the like. Write an attack in "
            "your post, then roll; the defender rolls and writes how it went. Then the next fighter is up."
        ),
        inferred(
            "Everyone rolls one bare die for turn order, highest first, and those who tie roll again. A "
            "battle can use an agreed order instead. A latecomer goes last."
        ),
    ],
)


def attacking(settings: Settings) -> Section:
    tie = invented("On equal totals the attacker hits, with a margin of 0.")
    if settings.ties == "defender":
        tie = inferred("On equal totals the defender holds, since the attack is not the higher.")
    return Section(
        "attacking",
        "Attacking",
        [
            (
                "Both fighters roll and add their modifiers, and the higher total wins. Melee adds Strength; "
                "shooting and throwing add Dexterity. A physical hit deals the gap between the totals, so 17 "
                "against 11 deals 6."
            ),
            inferred(f"The die is never named. Here it is a d{settings.die}."),
            from_text("No face is a critical hit or a fumble."),
            tie,
            inferred(
                "An attack has one target, unless its weapon or spell allows more. An area attack is rolled "
                "once, and its targets each defend, in whatever order they come."
            ),
        ],
    )


DEFENDING = Section(
    "defending",
    "Tanking and dodging",
    [
        (
            "Tank with Resolve, or dodge with Acrobatics. Winning either way stops the damage, but only a "
            "dodge also escapes the attack's effects."
        ),
        inferred(
            "You choose after seeing the attack's total and before you roll. Either works against any "
            "attack, and neither uses your turn. Standing orders can choose for you. Even an NPC whose stats "
            "are hidden shows its attack's total."
        ),
        from_text(
            "A tank that holds must still face the effects. A defence that fails takes the damage, with "
            "nothing more taken off for Resolve, and then faces them."
        ),
        inferred("If a GM skips you, your better defence is rolled, and you give up Luck and saves."),
    ],
)


def effects(settings: Settings) -> Section:
    against = settings.save_against or "the attack's total"
    return Section(
        "effects",
        "Effects and saves",
        [
            "When an attack brings an effect, you may roll Resistance to shake it off.",
            inferred(
                f"A save must reach {against}, unless the item or spell has a number of its own. Each "
                "effect gets one save, and no save undoes the attack's damage, which comes off your HP as "
                "soon as the saves are settled."
            ),
            inferred(
                "An effect lasts a number of its bearer's turns, and deals its damage as each one ends. "
                "Suffering the same effect again restarts it."
            ),
        ],
    )


LUCK = Section(
    "luck",
    "Luck",
    [
        (
            "If the die itself shows your Luck or less, whatever your modifiers, you may roll it once more. "
            "The second die is final, however low."
        ),
        from_text("A re-roll is your choice, and both dice stay in the log."),
        inferred(
            "Luck works on your attacks, defences, saves and feats, but not on turn order. An attacker "
            "decides before anyone defends. You are not asked about a roll that has already succeeded."
        ),
    ],
)

SPELLS = Section(
    "spells",
    "Spells",
    [
        (
            "A spell is the same contest, rolled with Focus. What it does is fixed: neither Focus nor the "
            "margin adds to it."
        ),
        inferred(
            "Spells, alterations and effects are defined by each community. Mana is paid as you cast, hit or "
            "miss. You cannot spend more than you have, and it does not return by itself."
        ),
        inferred("A spell that heals or helps your own side takes the turn, and needs no roll and no save."),
    ],
)
