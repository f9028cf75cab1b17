"""What a community decides for itself, and the field of one battle."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct, structs

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Number, Rows
from pbpsite.rules.systems.shin.sheets.moves import STATUS, Move
from pbpsite.rules.systems.shin.sheets.weapons import WEAPONS, Weapon

LONGEST_FIELD = 99_999
DEFENCES = {"per_hit": "Every hit", "per_combo": "Each combo, once"}
RADII = {
    "target_count": "The most enemies that a move can hit",
    "all_in_reach": "Every enemy within 20 ft of the main target",
}
DIZZINESS = {"lose_turn": "Loses the next turn", "label": "Is shown, and left to the GM"}
MOVES = {move.name: f"{weapon.name}: {move.name}" for weapon in WEAPONS.values() for move in weapon.moves}


class RangeChange(Struct):
    weapon: Annotated[str, Choice("Weapon", {weapon.name: weapon.name for weapon in WEAPONS.values()})]
    feet: Annotated[int, Number("Range in feet", 1, 999)]


class MoveChange(Struct):
    move: Annotated[str, Choice("Move", MOVES)]
    cost: Annotated[int | None, Number("Combo cost", 1)] = None
    multiplier: Annotated[Fraction | None, Number("Atk multiplier", 0, 99, fractional=True)] = None
    hits: Annotated[int | None, Number("Hits", 1, 20, advanced=True)] = None
    radius: Annotated[int | None, Number("Radius", 0, 99, advanced=True, help="0 removes it.")] = None
    status: Annotated[str, STATUS] = ""
    chance: Annotated[
        int | None, Number("Status chance in %", 0, 100, advanced=True, help="0 removes the status.")
    ] = None

    def made_to(self, move: Move) -> Move:
        given = {key: value for key, value in structs.asdict(self).items() if value not in (None, "")}
        if given.pop("move") != move.name:
            return move
        new = structs.replace(move, **given)
        return structs.replace(new, radius=new.radius or None, status=new.status if new.chance else "")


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
    weapon_moves: Annotated[
        list[MoveChange],
        Rows(
            "Changes to weapons' moves",
            group_of(MoveChange, "Move", optional=True),
            most=len(MOVES),
            advanced=True,
            help="A blank keeps the rulebook's value.",
        ),
    ] = []
    weapon_ranges: Annotated[
        list[RangeChange],
        Rows(
            "Changes to weapons' ranges",
            group_of(RangeChange, "Weapon", optional=True),
            most=len(WEAPONS),
            advanced=True,
        ),
    ] = []

    def as_played(self, weapon: Weapon) -> Weapon:
        for change in self.weapon_moves:
            weapon = Weapon(weapon.name, weapon.range, tuple(map(change.made_to, weapon.moves)))
        for each in self.weapon_ranges:
            if each.weapon == weapon.name:
                weapon = Weapon(weapon.name, each.feet, weapon.moves)
        return weapon
