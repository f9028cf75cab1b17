"""The numbers that the rulebook leaves to each community, and the terms of one battle."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.fields import Choice, Flag, Number

MODES = {"dice": "Dice: the site rolls and keeps score", "honor": "Honor: no dice, players report their HP"}
ORDERS = {"rolled": "Rolled for", "agreed": "Agreed: the order of joining"}
TIES = {"defender": "The defender", "attacker": "The attacker"}


class Settings(Struct):
    mode: Annotated[str, Choice("Method of combat", MODES, per_battle=True)] = "dice"
    lethal: Annotated[
        bool,
        Flag("Lethal", per_battle=True, help="The winner may kill the loser. To join is to accept this."),
    ] = False
    order: Annotated[str, Choice("Turn order", ORDERS, per_battle=True)] = "rolled"
    base_hp: Annotated[
        int, Number("Base HP", 1, help="Before Resolve. The rulebook gives no figure, so enter your forum's.")
    ] = 20
    base_mana: Annotated[
        int, Number("Base mana", help="Before the Mana stat. The rulebook gives no figure for this either.")
    ] = 10
    die: Annotated[int, Number("Sides on the die", 2, 1000, advanced=True)] = 20
    ties: Annotated[str, Choice("Equal totals go to", TIES, advanced=True)] = "defender"
    most_targets: Annotated[
        int, Number("Most targets", 1, 99, advanced=True, help="Unarmed, or with gear that gives no number.")
    ] = 1
    save_against: Annotated[
        int | None,
        Number(
            "A save must reach",
            1,
            blank_word="attack total",
            advanced=True,
            help="Leave blank for the total of the attack that carried the effect.",
        ),
    ] = None
