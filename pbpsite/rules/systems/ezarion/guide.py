"""Ezarion's rules page."""

from pbpsite.rules.guide import Basis, Guide, Ruling, Section, Table
from pbpsite.rules.systems.ezarion.levels import LEVELS
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.stats import POOL_PER_POINT, STATS, USES

CREDIT = (
    "These rules are the Ezarion role-playing community's, from its Guide to Combat. The wording is ours."
)
REACHED_BY = {
    "start": "Where everyone begins",
    "approval": "An approved sheet",
    "application": "An application",
    "trial": "A trial and a story",
}


def guide(settings: Settings) -> Guide:
    sections = [METHODS, _stats(settings), LEVELLING, TURNS, _attacking(settings), DEFENDING]
    return Guide(CREDIT, [*sections, _effects(settings), LUCK, SPELLS, HEALING, GEAR, FEATS, DEATH])


def _inferred(text: str) -> Ruling:
    return Ruling(text, Basis.INFERRED)


METHODS = Section(
    "methods",
    "Dice, Honor and house rules",
    [
        (
            "A fight is settled either by dice or on the players' honour. The rules here always apply, and "
            "players may add their own if both parties agree."
        ),
        _inferred(
            "Honor combat is named but never explained. An Honor room rolls nothing: it keeps the turn "
            "order, and each player reports their own HP and mana."
        ),
        _inferred(
            "A house rule is proposed in the room, on your turn or by a GM. One fighter answers for each "
            "side, and once all agree it is shown to everyone. The site does not apply it for you."
        ),
    ],
)


def _stats(settings: Settings) -> Section:
    pools = (
        f"No starting pools are given. Here you have {settings.base_hp} HP plus {POOL_PER_POINT} a point of "
        f"Resolve, and {settings.base_mana} mana plus {POOL_PER_POINT} a point of Mana."
    )
    return Section(
        "stats",
        "Stats",
        [
            Table("The eight stats", ["Stat", "Use"], [[STATS[key], use] for key, use in USES.items()]),
            Ruling(pools, Basis.INVENTED),
            _inferred("A point adds 1 to a roll. Gear and effects change rolls, never the size of a pool."),
        ],
    )


LEVELLING = Section(
    "levels",
    "Levels",
    [
        Table(
            "What each level allows",
            ["Level", "Title", "Points", "Cap", "Alterations", "Reached by"],
            [
                [number, rank.title, points, cap, alterations, REACHED_BY[rank.reached_by]]
                for number, (rank, points, cap, alterations) in enumerate(LEVELS)
            ],
        ),
        (
            "The last level asks for two things: a fight with a level 5 NPC, run by staff with abilities of its "
            "own, and a page or more telling how and why the character ascends."
        ),
        _inferred(
            "Points are totals, and may be left unspent. No stat is negative. The cap limits only the "
            "points that you allocate, so gear can pass it. NPCs are bound by none of the limits."
        ),
        _inferred("Levels 2, 4 and 6 each add exactly one alteration."),
    ],
)

TURNS = Section(
    "turns",
    "Turns",
    [
        (
            "Your turn buys one attack, or one other action such as healing or an item. Write the attack in "
            "your post, then roll; the defender rolls and writes how it went. Then the next fighter is up."
        ),
        _inferred(
            "Everyone rolls one bare die for turn order, highest first, and those who tie roll again. A "
            "battle can use an agreed order instead. A latecomer goes last."
        ),
    ],
)


def _attacking(settings: Settings) -> Section:
    tie = Ruling("On equal totals the attacker hits, with a margin of 0.", Basis.INVENTED)
    if settings.ties == "defender":
        tie = _inferred("On equal totals the defender holds, since the attack is not the higher.")
    return Section(
        "attacking",
        "Attacking",
        [
            (
                "Both fighters roll and add their modifiers, and the higher total wins. Melee adds Strength; "
                "shooting and throwing add Dexterity. A physical hit deals the gap between the totals, so 17 "
                "against 11 deals 6."
            ),
            _inferred(f"The die is never named. Here it is a d{settings.die}."),
            Ruling("No face is a critical hit or a fumble.", Basis.TEXT),
            tie,
            _inferred("An area attack is rolled once. Its targets each defend, in whatever order they come."),
        ],
    )


DEFENDING = Section(
    "defending",
    "Tanking and dodging",
    [
        (
            "Tank with Resolve, or dodge with Acrobatics. Winning either way stops the damage, but only a dodge "
            "also escapes the attack's effects."
        ),
        _inferred(
            "You choose after seeing the attack's total and before you roll. Either works against any "
            "attack, and neither uses your turn. Standing orders can choose for you."
        ),
        Ruling(
            "A tank that holds must still face the effects. A defence that fails takes the damage, with "
            "nothing more taken off for Resolve, and then faces them.",
            Basis.TEXT,
        ),
        _inferred("If a GM skips you, your better defence is rolled, and you give up Luck and saves."),
    ],
)


def _effects(settings: Settings) -> Section:
    against = settings.save_against or "the attack's total"
    return Section(
        "effects",
        "Effects and saves",
        [
            "When an attack brings an effect, you may roll Resistance to shake it off.",
            _inferred(
                f"A save must reach {against}, unless the item or spell has a number of its own. Each "
                "effect gets one save, and no save undoes the attack's damage."
            ),
            _inferred(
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
            "If the die itself shows your Luck or less, whatever your modifiers, you may roll it once more. The "
            "second die is final, however low."
        ),
        Ruling("A re-roll is your choice, and both dice stay in the log.", Basis.TEXT),
        _inferred(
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
        _inferred(
            "Spells, alterations and effects are defined by each community. Mana is paid as you cast, hit or "
            "miss. You cannot spend more than you have, and it does not return by itself."
        ),
    ],
)

HEALING = Section(
    "healing",
    "Healing and items",
    [
        (
            "Players and staff craft items, and an item does what its description says for as long as it is in "
            "use. Potions and the like can be consumed in mid-fight."
        ),
        _inferred(
            "Healing or using an item takes your turn and needs no roll. It stops at your maximum, and "
            "raises the fallen only if it says so."
        ),
        _inferred(
            "If an item allows a save but makes no attack, the save is rolled at once, with Luck if it fails."
        ),
    ],
)

GEAR = Section(
    "gear",
    "Weapons and armour",
    [
        (
            "Gear can carry effects, demand stats, grant abilities, and add to rolls or damage. What you wear "
            "and hold when the fight starts is what you keep, short of something plausible like a boot dagger."
        ),
        (
            "You may hold two one-handed weapons and use either. A strike with both has the damage of one and "
            "the effects of both. A GM decides which weapons can be paired."
        ),
        _inferred(
            "A damage bonus is added only on a hit. A roll bonus widens the margin, and so adds damage too. "
            "Armour lowers physical damage, to 0 at the least, and leaves a spell's fixed damage alone."
        ),
        _inferred(
            "A strike with two weapons is one roll, with the bonuses of the one that you name first. Any "
            "one-handed weapons on an approved sheet may be paired, until a GM rules otherwise."
        ),
        _inferred(
            "A sidearm is drawn for free, and whatever it displaces is dropped. Any other swap needs an "
            "opponent's or a GM's approval, and then costs nothing. Armour never changes."
        ),
        _inferred("An item whose requirement your own points do not meet does nothing."),
    ],
)

FEATS = Section(
    "feats",
    "Feats",
    [
        "In events and raids a GM may let a stat decide a feat, like heaving a boulder or palming a key.",
        _inferred("The GM names a stat and a number. The die plus that stat must reach it."),
    ],
)

DEATH = Section(
    "death",
    "Losing, death and tickets",
    [
        (
            "At 0 HP you have lost: senseless, dead or yielding, as suits the fight. It is best to agree "
            "beforehand whether it is lethal. If it is, the winner decides whether you live. A death ticket "
            "saves you once, and leaves a disabling wound for good."
        ),
        _inferred("In a group, 0 HP ends the fight only for that fighter. Fights are not lethal by default."),
        Ruling(
            "Nobody dies automatically: the winner chooses, then the loser may spend a ticket.", Basis.TEXT
        ),
        _inferred(
            "The choice falls to the winner who last hit you, or else the first one standing. Forfeiting a "
            "lethal fight is losing it. Nobody dies in a draw, or on the winning side."
        ),
    ],
)
