"""What a community decides for itself, and the field of one battle."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.fields import Choice, Number

LONGEST_FIELD = 99_999
DEFENCES = {"per_hit": "Every hit", "per_combo": "Each combo, once"}
RADII = {
    "target_count": "The most enemies that a move can hit",
    "all_in_reach": "Every enemy within 20 ft of the main target",
}
DIZZINESS = {"lose_turn": "Loses the next turn", "label": "Is shown, and left to the GM"}


class Settings(Struct):
    field: Annotated[
        int | None,
        Number(
            "Field length in feet",
            1,
            LONGEST_FIELD,
            per_battle=True,
            help="Leave blank to fight without distances.",
        ),
    ] = None
    move_limit: Annotated[
        int | None,
        Number(
            "Walking limit in feet", 0, LONGEST_FIELD, help="For each turn on a field. Blank for no limit."
        ),
    ] = None
    defense_applies: Annotated[str, Choice("Def comes off", DEFENCES)] = "per_hit"
    radius: Annotated[str, Choice("Radius means", RADII)] = "target_count"
    dizzy: Annotated[str, Choice("Dizzy", DIZZINESS)] = "lose_turn"
    bleeding_percent: Annotated[
        Fraction,
        Number(
            "Bleeding damage in %",
            0,
            100,
            fractional=True,
            help="Of maximum HP, each turn. At 0 it is only shown.",
        ),
    ] = Fraction(5)
    bleeding_turns: Annotated[int, Number("Turns of Bleeding", 0, 99)] = 3
