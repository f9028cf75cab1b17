"""The rules page: what a character is, carries and risks."""

from pbpsite.rules.descriptions.guide import Section, Table, from_text, inferred, invented
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.stats import POOL_PER_POINT, STATS, USES

REACHED_BY = {
    "start": "Where everyone begins",
    "approval": "An approved sheet",
    "application": "An application",
    "trial": "A trial and a story",
}


def stats(settings: Settings) -> Section:
    pools = (
        f"No starting pools are given. Here you have {settings.base_hp} HP plus {POOL_PER_POINT} a point of "
        f"Resolve, and {settings.base_mana} mana plus {POOL_PER_POINT} a point of Mana."
    )
    return Section(
        "stats",
        "Stats",
        [
            Table("The eight stats", ["Stat", "Use"], [[STATS[key], use] for key, use in USES.items()]),
            invented(pools),
            inferred("A point adds 1 to a roll. Gear and effects change rolls, never the size of a pool."),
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
            "The last level asks for two things: a fight with a level 5 NPC, run by staff with abilities of "
            "its own, and a page or more telling how and why the character ascends."
        ),
        inferred(
            "Points are totals, and may be left unspent. No stat is negative. The cap limits only the points "
            "that you allocate, so gear can pass it. NPCs are bound by none of the limits."
        ),
        inferred("Levels 2, 4 and 6 each add exactly one alteration."),
    ],
)

HEALING = Section(
    "healing",
    "Healing and items",
    [
        (
            "Players and staff craft items, and an item does what its description says for as long as it is "
            "in use. Potions and the like can be consumed in mid-fight."
        ),
        inferred(
            "Healing or using an item takes your turn and needs no roll. It stops at your maximum, and "
            "raises the fallen only if it says so."
        ),
        inferred(
            "If an item allows a save but makes no attack, the save is rolled at once, with Luck if it fails."
        ),
    ],
)

GEAR = Section(
    "gear",
    "Weapons and armour",
    [
        (
            "Gear can carry effects, demand stats, grant abilities, and add to rolls or damage. What you "
            "wear and hold when the fight starts is what you keep, short of something plausible like a boot "
            "dagger."
        ),
        (
            "You may hold two one-handed weapons and use either. A strike with both has the damage of one "
            "and the effects of both. A GM decides which weapons can be paired."
        ),
        inferred(
            "A damage bonus is added only on a hit. A roll bonus widens the margin, and so adds damage too. "
            "Armour lowers physical damage, to 0 at the least, and leaves a spell's fixed damage alone."
        ),
        inferred(
            "A strike with two weapons is one roll, with the bonuses of the one that you name first. Any "
            "one-handed weapons on an approved sheet may be paired, until a GM rules otherwise."
        ),
        inferred(
            "A weapon that your sheet marks as a sidearm is drawn for free, and whatever it displaces is "
            "dropped. Any other swap needs an opponent's or a GM's approval, and then costs nothing. Armour "
            "never changes."
        ),
        inferred("An item whose requirement your own points do not meet does nothing."),
    ],
)

FEATS = Section(
    "feats",
    "Feats",
    [
        "In events and raids a GM may let a stat decide a feat, like heaving a boulder or palming a key.",
        inferred("The GM names a stat and a number. The die plus that stat must reach it."),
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
        inferred("In a group, 0 HP ends the fight only for that fighter. Fights are not lethal by default."),
        inferred(
            "A GM can propose to make a fight lethal once it has begun. Each player's character must agree, "
            "and one who is already out cannot be killed."
        ),
        from_text("Death always takes a winner's decision, and a ticket is offered only after it."),
        inferred(
            "The choice falls to the winner who last hit you, or else the first one standing. Forfeiting a "
            "lethal fight is losing it. Nobody dies in a draw, on the winning side, or in a fight that a GM "
            "brings to an end."
        ),
    ],
)
