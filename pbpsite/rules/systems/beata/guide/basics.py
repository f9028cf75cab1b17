"""The part of the rules page that is not about any one move."""

from pbpsite.rules.descriptions.guide import Section, Table, from_text, inferred, invented
from pbpsite.rules.systems.beata.guide.combat import LEVELS
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts


def ranks() -> Section:
    meanings = [
        [1, "Passive", "Helpless", "Frail"],
        [2, "Harms indirectly", "Poor", "Tires quickly"],
        [3, "Harmful", "Average", "Average"],
        [4, "Lethal", "Practised", "Tough"],
        [5, "Could level a city", "A master", "Beyond human"],
    ]
    return Section(
        "ranks",
        "The three ranks",
        [
            (
                "Nobody has to use this system. If you do, give your character three ranks from 1 to 5. "
                "There are no points to spend, so be honest. Only highly trained adults have "
                "Gift Power 5, and Endurance 5 takes a gift."
            ),
            Table("What the levels mean", ["Level", *charts.RANKS.values()], meanings),
            (
                "Before a fight, post your form: gift, weapon, the three ranks and any immunities. "
                "Your sheet copies it for you."
            ),
        ],
    )


def health(settings: Settings) -> Section:
    rows = [[f"{pool.upper()}, by {charts.RANKS[rank]}", *row] for pool, rank, row in charts.POOL_ROWS]
    wear = "come straight off HP" if settings.recoil_and_status_hit == "hp" else "come off SP first"
    return Section(
        "health",
        "SP and HP",
        [
            (
                "Stamina points (SP) stand for all the ducking and parrying that you do by reflex. Damage "
                "uses them up before it reaches your health points (HP). At 0 HP you are defeated."
            ),
            Table("Starting SP and HP, by level", ["Pool", *LEVELS], rows),
            inferred(
                "Damage spills over: 85 against 30 SP costs 55 HP. At 0 SP you can still defend and evade."
            ),
            from_text("At 0 HP you lose even with SP to spare."),
            inferred(f"Recoil and Status damage {wear}. Each community chooses this."),
            inferred(
                "An attack deals its chart damage, plus boosts, less Weakening, less anything that a shield "
                "takes off an Ace, and never below 0. None of these changes Status damage, Healing, recoil "
                "or a summon's strike."
            ),
            inferred(
                "The last side standing wins. If a parting hit could still defeat all who are left, they "
                "answer it first, and with everyone out the fight is a draw."
            ),
        ],
    )


def turns(settings: Settings) -> Section:
    defence = (
        "A defence is your move for the turn, so you defend or attack, never both."
        if settings.defence_uses_move
        else "You have one free defence a turn, and then your move."
    )
    steps = [
        [1, "If you are dazzled, roll to see whether you can move."],
        [2, "Claim any immunity, then defend against one incoming hit or accept them all."],
        [3, "Whatever you did not stop lands."],
        [4, "Your summons may strike."],
        [5, "Make one move, if you still have it."],
        [6, "Status damage lands, and your effects and cooldowns count down."],
    ]
    return Section(
        "turns",
        "Turns",
        [
            (
                "Any number can fight. Each post closes with the attack type, the damage, any special "
                "effect, and everyone's SP and HP."
            ),
            inferred(
                "Turns go in joining order, the challenger first. An attack hits unless it is answered."
            ),
            Table("One turn", ["Step", "What happens"], steps),
            from_text("A hit waits for its target's turn, because defences answer the last attack."),
            inferred(
                "Making a move takes all incoming hits first. You can defend against a hit that would "
                "defeat you, but you cannot heal ahead of it."
            ),
            inferred(f"{defence} The rulebook does not settle this, so each community chooses."),
            inferred("If you have lost your move and have nothing to answer or send in, you need not post."),
            inferred(
                "“Not twice in a row” looks at your own last move, by name, so Block and Protection can "
                "alternate. Choosing to pass resets it, but losing a turn does not. Where defences are free, "
                "it covers both the defence and the move of your last turn."
            ),
            inferred(
                "An effect counts its bearer's turns, lost ones too. One that you give yourself starts with "
                "your next turn. The same effect again starts its count afresh, and different effects add up."
            ),
        ],
    )


def gifts() -> Section:
    return Section(
        "gifts",
        "Allowed moves, forms and immunities",
        [
            (
                "A gift can make only the moves that suit it: invisibility evades but cannot attack, and "
                "breathing fire heals nobody. Some gifts cancel others, which is called an immunity. A "
                "shapeshifter spends a move on Transformation to change form."
            ),
            inferred("Your sheet lists the gift moves that you can make. Anyone may try any martial move."),
            inferred(
                "A dash in a chart means that the move is out of reach at that level. Hindering an enemy "
                "with a gift takes Gift Power 2, and support works at any level."
            ),
            inferred(
                "Claiming an immunity is free and cancels one incoming hit. An attacker can also claim one "
                "that sees through Evasion. Either claim can be challenged."
            ),
            inferred(
                "An Ace is never avoided in full, so no claim of immunity stops one. If a gift is wholly "
                "useless against its target, a GM or both players can cancel the hit."
            ),
            inferred(
                "Transformation unlocks the new form's moves. It changes no numbers and adds no damage."
            ),
        ],
    )


def catalog() -> Section:
    return Section(
        "catalog",
        "Techniques and items",
        [
            invented(
                "A community can add techniques and items. One that makes an attack waits for an answer like "
                "any hit, and feels Evasion, boosts and Weakening; a multiplier rounds up. One that makes no "
                "attack works at once. Even one that costs no move needs you to have a move left."
            )
        ],
    )


def conduct() -> Section:
    return Section(
        "conduct",
        "Fair play",
        [
            (
                "Losing means only being defeated. Bruises come with fighting, but anything worse needs the "
                "consent of that character's player, even at 0 HP. Never write for someone else's character."
            ),
            (
                "Staff, and up to a point other members, can challenge a move or an immunity. What cannot be "
                "justified is changed or withdrawn."
            ),
        ],
    )
