"""The rules page."""

from pbpsite.rules.guide import Basis, Guide, Ruling, Section, Table
from pbpsite.rules.systems.trainee.settings import Settings
from pbpsite.rules.systems.trainee.stats import DIE, LOW, PIERCE, RUSH, SUCCESS, modifier, share

CREDIT = "From the battle rules of the Trainee role-playing forum, whose text names no author. The wording here is ours."


def guide(settings: Settings) -> Guide:
    return Guide(
        CREDIT, [TURNS, ATTACKS, MAGIC, _guard(settings), CRITICALS, STAMINA, ITEMS, POSTS, GUMMI, FLIGHT]
    )


def _inferred(text: str) -> Ruling:
    return Ruling(text, Basis.INFERRED)


TURNS = Section(
    "turns",
    "Turns",
    [
        "On your turn you may move once and do one major thing: attack, cast, guard, use an item, or anything "
        "else that would fill five seconds. Talking costs nothing.",
        _inferred("Players go in the order they joined, then the NPCs. A GM can change the order."),
        _inferred(
            "Stats are entered freely, with one base value each. There are no ranges or speeds, so "
            "movement is a note that goes with your action."
        ),
        Ruling(
            "Every division rounds to the nearest whole number, and a half goes up. A hit can deal 0.",
            Basis.TEXT,
        ),
        _inferred("A side loses when all of its fighters are unconscious or gone."),
    ],
)
ATTACKS = Section(
    "attacks",
    "Attacks",
    [
        f"Roll a d{DIE} and add your modifier, a quarter of your Strength. A total of {SUCCESS} or more hits.",
        "The same die gives the damage: add its face to your Strength and take a quarter. A 13 with Strength 17 "
        "deals 8. Against a Defense above your Strength, the damage is a quarter of the face alone.",
        Table(
            "Modifiers",
            ["Stat", "Modifier", "Face needed"],
            [[f"{max(0, 4 * by - 2)}-{4 * by + 1}", f"+{modifier(4 * by)}", SUCCESS - by] for by in range(8)],
        ),
        Ruling("The rulebook's Attack Power is Strength, and every formula uses current values.", Basis.TEXT),
        Ruling(
            "A Defense equal to the attacker's Strength does nothing. Defense never affects magic or the "
            "chance to hit.",
            Basis.TEXT,
        ),
        _inferred("A stat cannot be lowered below 0."),
    ],
)
MAGIC = Section(
    "magic",
    "Magic and powers",
    [
        f"Magic and special powers roll a d{DIE} plus a quarter of your Magic, and work on {SUCCESS} or more. "
        "Damage is a quarter of the face plus your whole Magic, taken together: an 18 with Magic 13 deals 8.",
        "Your profile gives each power's Stamina cost, effects and extra dice. The modifier never makes an effect stronger.",
        Ruling(
            "A power rolls as magic unless the profile says that it uses Strength or needs no roll.",
            Basis.TEXT,
        ),
        _inferred(
            "You pay for a power as you declare it, hit or miss, and cannot spend more than you have. "
            "Plain magic is free."
        ),
        _inferred(
            "A power's stat changes last the battle unless it gives a number of turns, and using it again adds to them."
        ),
        _inferred(
            "Extra dice are rolled once the power has landed, and add to its damage or else to its healing. "
            "One roll serves all of a power's targets. A power that needs no roll counts its face as 0, but must "
            "still roll against a guard."
        ),
    ],
)


def _guard(settings: Settings) -> Section:
    lasts = {
        "enemy_post": _inferred("A guard holds through the next enemy post, however many allies post first."),
        "next_post": Ruling("A guard holds through the very next post, even an ally's.", Basis.TEXT),
    }[settings.guard_lasts]
    half, example = {
        "half_modifier": ("your Strength modifier", share(modifier(17), 2)),
        "half_strength": ("your Strength", share(17, 2)),
    }[settings.pierce_damage]
    return Section(
        "guard",
        "Guarding (Initiative Defend)",
        [
            "Instead of attacking or using a power, you may announce out of character that you are braced for a "
            "blow, behind a weapon, a power or any object. The attack that follows is blocked unless its die "
            f"shows {PIERCE} to {DIE}.",
            "A GM may take guarding away from one fighter or from all, if it is overused."
            if settings.guard
            else "Guarding is switched off in this community, unless a battle allows it.",
            lasts,
            _inferred(
                "NPCs who move one after another share one post. A guard always ends by your next turn, "
                "and never undoes an earlier hit."
            ),
            _inferred(
                f"Piercing a guard deals half of {half}, so Strength 17 deals {example}. Defense and extra "
                f"dice play no part, and a natural {DIE} doubles it."
            ),
            _inferred(
                "A guard also stops enemy magic, which pierces with Magic in place of Strength and leaves "
                "its effects only if it does. It does not stop an ally's fumble, and a natural 1 against it still fumbles."
            ),
        ],
    )


CRITICALS = Section(
    "criticals",
    "Critical hits and fails",
    [
        f"A natural {DIE} doubles the damage or the effect. After a natural 1, roll again: up to {SUCCESS - 1} "
        "your action lands on you, and above that on your nearest ally.",
        _inferred(
            "Damage is rounded first and then doubled. An effect doubles in size, or in duration if it has no size."
        ),
        _inferred(
            "A fumble never hits as aimed, whatever your modifier. Its damage uses the 1 and the new "
            "victim's Defense, and helpful effects stray too. The second die is never a critical."
        ),
        _inferred(
            "Your nearest ally is the next one standing in turn order, unless a GM has named another. "
            "With no ally, it is you."
        ),
    ],
)
STAMINA = Section(
    "stamina",
    "Low HP, adrenaline and flight",
    [
        Table(
            "Thresholds",
            ["When", "What happens"],
            [
                [f"HP falls to {LOW} or less", "Stamina halves."],
                ["HP falls to 0", "You are unconscious, and cannot act or speak until healed."],
                [
                    f"Stamina falls to {LOW} or less",
                    f"You are frightened, and roll a d{DIE}: {SUCCESS} or more makes Stamina {RUSH}, and less makes it 0.",
                ],
                ["Stamina falls to 0", "You cannot fight, and try to flee."],
            ],
        ),
        _inferred(
            f"Stamina halves once, as HP crosses the line, and not on a straight knockout. Healing above {LOW} "
            "refunds nothing, and lets it happen again."
        ),
        _inferred(
            "The adrenaline roll is made for you, free and unmodified, once the action that caused it is "
            "resolved. It has no criticals."
        ),
        _inferred(
            f"You roll each time Stamina crosses the line, and recover to {RUSH} even if your base is lower. "
            f"Someone who starts at {LOW} or less rolls when it first drops. Falling straight to 0 gives no roll."
        ),
        _inferred(
            "At 0 Stamina the battle waits for you to flee on your turn, and you can be hit until then. You "
            "stay if an ally restores some Stamina or a GM blocks the way; cornered, you may still use a helpful item."
        ),
    ],
)
ITEMS = Section(
    "items",
    "Items and revival",
    [
        "Using an item is your major action. A spell, a Potion or any other healing wakes an unconscious fighter.",
        _inferred(
            "HP stops at 0, and healing counts up from there. A revived fighter keeps their place in the "
            "order. Items need no roll; healing magic does."
        ),
        _inferred(
            "A catalog entry rolls only if it says that it makes an attack or a Magic roll. Using it again "
            "renews its effects instead of adding to them. One that always hits cannot fumble, but a guard still stops it."
        ),
    ],
)
POSTS = Section(
    "posts",
    "Posts",
    [
        "A battle post opens with the location, then Hp, Strength, Defense, Magic and Stamina, each as "
        "Current / Base. The site writes this for you. A battle never changes your profile's stats.",
    ],
)
GUMMI = Section(
    "gummi",
    "Gummi battles",
    [
        "The Trainees share one ship, which has HP, Power and Charge; Heartless ships have no Charge. Two Trainees "
        "can work the cannons, and one other can repair as often as needed. Nobody's own weapons or powers can be "
        "used, and no experience is earned.",
        Table(
            "Aboard",
            ["Action", "Roll", "Result"],
            [
                ["Cannon", f"d{DIE} + Power modifier", "(face + Power) / 4 damage"],
                ["Charged shot", f"d{DIE}, for 1 Charge", "face / 2 damage"],
                ["Repair", f"d{DIE}", "face / 3 HP"],
            ],
        ),
        f"On a cannon, a natural {DIE} destroys the enemy ship outright, and a natural 1 wrecks that cannon for the flight.",
        _inferred(
            f"Shots hit on {SUCCESS} or more. The Power modifier is a quarter of Power unless the ship's sheet "
            "gives its own. Ships have no Defense."
        ),
        _inferred(
            "A charged shot spends its Charge even on a miss, and has the cannon's criticals. A natural 1 "
            "aboard draws no second die and hurts nobody."
        ),
        _inferred(
            f"Enemy ships fire in the same way, after the crew. Their natural {DIE} doubles the damage, and "
            "their natural 1 wrecks their gun."
        ),
        _inferred(
            "Each Trainee acts once a round, and the ship takes no turn. The first two to fire keep the "
            "cannons, working or not, and the first to repair keeps that job, until a GM reassigns them. Items are not used aboard."
        ),
        _inferred(
            f"A repair restores only HP, up to the maximum. It doubles on a natural {DIE} and gives nothing on a 1."
        ),
    ],
)
FLIGHT = Section(
    "flight",
    "Encounters and crashes",
    [
        "At 0 HP the Gummi Ship crashes, and the flight begins again.",
        _inferred(
            "Starting over resets HP, Charge, cannons, stations and enemies, and keeps the log. The "
            "encounters so far come again, in order."
        ),
        _inferred(
            "An encounter is won when its last enemy falls. A GM begins the next by adding enemy ships to "
            "the same battle; damage, spent Charge and dead cannons carry over."
        ),
        _inferred(
            "With both cannons dead, the battle waits for a GM to let the ship escape, start over or restore "
            "a cannon. An escape is a draw."
        ),
    ],
)
