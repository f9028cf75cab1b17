"""The rules page: Gummi battles."""

from pbpsite.rules.descriptions.guide import Section, Table, inferred, invented
from pbpsite.rules.systems.trainee.stats import DIE, SUCCESS

GUMMI = Section(
    "gummi",
    "Gummi battles",
    [
        (
            "The Trainees share one ship, with its own HP, Power and Charge. The Heartless fly without "
            "Charge. Two Trainees can work the cannons, and one other can repair as often as needed. "
            "Nobody's own weapons or powers can be used, and no experience is earned."
        ),
        (
            "To fly here, start a battle as a Gummi flight. The Trainees and their ship join the crew, and "
            "a GM adds the enemy. A ship is any sheet with Ship ticked."
        ),
        Table(
            "Aboard",
            ["Action", "Roll", "Result"],
            [
                ["Cannon", f"d{DIE} + Power modifier", "(face + Power) / 4 damage"],
                ["Charged shot", f"d{DIE}, for 1 Charge", "face / 2 damage"],
                ["Repair", f"d{DIE}", "face / 3 HP"],
            ],
        ),
        (
            f"On a cannon, a natural {DIE} destroys the enemy ship outright, and a natural 1 wrecks that "
            "cannon for the flight."
        ),
        inferred(
            f"Shots hit on {SUCCESS} or more. The Power modifier is a quarter of Power unless the ship's "
            "sheet gives its own. Ships have no Defense."
        ),
        inferred(
            "A charged shot spends its Charge even on a miss, and has the cannon's criticals. A natural "
            "1 costs only the cannon: the shot never strays."
        ),
        inferred(
            f"Enemy ships fire in the same way, after the crew. Their natural {DIE} doubles the damage, "
            "and their natural 1 wrecks their gun."
        ),
        inferred(
            "Each Trainee acts once a round, and the ship takes no turn. Firing claims a free cannon and "
            "repairing claims the repairs. A station stays yours, even at a dead cannon, until a GM "
            "moves you."
        ),
        invented("Nobody holds two stations, and items are not used aboard."),
        inferred(
            f"A repair restores only HP, up to the maximum. It doubles on a natural {DIE} and gives "
            "nothing on a 1."
        ),
    ],
)
FLIGHT = Section(
    "flight",
    "Encounters and crashes",
    [
        "At 0 HP the Gummi Ship crashes, and the flight begins again.",
        inferred(
            "Starting over resets HP, Charge, cannons, stations and enemies, and keeps the log. The "
            "encounters so far come again, in order."
        ),
        inferred(
            "An encounter is won when its last enemy falls. A GM begins the next by adding enemy ships "
            "to the same battle; damage, spent Charge and dead cannons carry over."
        ),
        inferred(
            "When both cannons are dead, or nobody aboard can fire, the GM is told and may let the ship "
            "escape, start over, restore a cannon or move the crew. Until then the enemy fires on."
        ),
        invented("An escape counts as a draw."),
    ],
)
