"""The rules page: what comes of it."""

from pbpsite.rules.descriptions.guide import Section, Table, inferred
from pbpsite.rules.systems.trainee.stats import DIE, LOW, RUSH, SUCCESS

CRITICALS = Section(
    "criticals",
    "Critical hits and fails",
    [
        (
            f"A natural {DIE} doubles the damage or the effect. After a natural 1, roll again: on 1 to "
            f"{SUCCESS - 1} your action lands on you, and on {SUCCESS} or more on your nearest ally."
        ),
        inferred(
            "Damage is rounded first and then doubled. An effect doubles in size, or in duration if it "
            "has no size."
        ),
        inferred(
            "A fumble never hits as aimed, whatever your modifier. Its damage uses the 1 and the new "
            "victim's Defense, and helpful effects stray too. The second die is never a critical."
        ),
        inferred(
            "Your nearest ally is the next one standing in turn order, unless a GM has named another. "
            "With no ally, it is you."
        ),
    ],
)
STAMINA = Section(
    "stamina",
    "Low HP, adrenaline and fleeing",
    [
        Table(
            "Thresholds",
            ["When", "What happens"],
            [
                [f"HP falls to {LOW} or less", "Stamina halves."],
                ["HP falls to 0", "You are unconscious, and cannot act or speak until healed."],
                [
                    f"Stamina falls to {LOW} or less",
                    f"Roll a d{DIE} for adrenaline. {SUCCESS} or more gives {RUSH} Stamina; less leaves 0.",
                ],
                ["Stamina falls to 0", "You cannot fight, and try to flee."],
            ],
        ),
        inferred(
            "Stamina halves once, as HP crosses the line, and not on a straight knockout. Healing above "
            f"{LOW} refunds nothing, and lets it happen again."
        ),
        inferred(
            "The adrenaline roll is made for you, free and unmodified, once the action that caused it "
            "is resolved. It has no criticals. If several must roll, whoever acted rolls last."
        ),
        inferred(
            f"You roll each time Stamina crosses the line, and recover to {RUSH} even if your base is "
            f"lower. Someone who starts at {LOW} or less rolls when it first drops. Falling straight to "
            "0 gives no roll."
        ),
        inferred(
            "At 0 Stamina the battle waits for you to flee on your turn, and you can be hit until then. "
            "You stay if an ally restores some Stamina or a GM blocks the way; cornered, you may still "
            "use a helpful item."
        ),
    ],
)
ITEMS = Section(
    "items",
    "Items and revival",
    [
        (
            "Using an item is your major action. A spell, a Potion or any other healing wakes an "
            "unconscious fighter."
        ),
        inferred(
            "HP stops at 0, and healing counts up from there. Whoever is revived acts when their "
            "usual turn comes round. An item always works, while a healing spell must make its roll."
        ),
        inferred(
            "A catalog entry rolls only if it says that it makes an attack or a Magic roll. Using it "
            "again renews its effects instead of adding to them. One that always hits cannot fumble, "
            "but a guard still stops it."
        ),
    ],
)
POSTS = Section(
    "posts",
    "Posts",
    [
        (
            "A battle post opens with the location, then Hp, Strength, Defense, Magic and Stamina, each "
            "as Current / Base. The site writes this for you. A battle never changes your profile's "
            "stats."
        ),
    ],
)
