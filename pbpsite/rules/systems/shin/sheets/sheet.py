"""A character's or a beast's sheet. The rulebook has no way to build one, so every number is typed in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, cast

from msgspec import Struct, field

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Fields, Flag, Number, Rows
from pbpsite.rules.inputs.sheets import Figure, SheetRules, repeats
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Problem
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.sheets.moves import OPENER, Move, Spell
from pbpsite.rules.systems.shin.sheets.weapons import UNARMED, WEAPONS, Weapon

STATS = {"atk": "Atk", "def": "Def", "int": "Int", "res": "RES", "dex": "Dex"}
MOST_HP, MOST_DEX, MOST_SPELLS, MOST_MOVES = 99_999, 999, 30, 20
GEAR, BEASTS = "Weapon and Extractors", "Given by a GM"
WEAPON_NAMES = {key: weapon.name for key, weapon in WEAPONS.items()}


def _stat(key: str, use: str, *aliases: str, most: int = 9999) -> Number:
    return Number(STATS[key], 0, most, help=use, section="Stats", aliases=aliases)


class Sheet(Struct):
    hp: Annotated[int, Number("HP", 0, MOST_HP, section="Stats", aliases=("Health", "Hit points"))] = 0
    sp: Annotated[int, Number("Sp", section="Stats", help="Pays for spells.", aliases=("MP",))] = 0
    atk: Annotated[int, _stat("atk", "Multiplied by each move.", "Attack")] = 0
    defence: Annotated[int, _stat("def", "Comes off weapon hits.", "Defense", "Defence")] = field(
        default=0, name="def"
    )
    intellect: Annotated[int, _stat("int", "Multiplied by each spell.", "Intelligence")] = field(
        default=0, name="int"
    )
    res: Annotated[int, _stat("res", "Comes off spells.", "Resistance")] = 0
    dex: Annotated[
        int, _stat("dex", "Buys moves, at 25 to 75 each. Also the critical die.", "Dexterity", most=MOST_DEX)
    ] = 0
    weapon: Annotated[
        str | None, Choice("Weapon", WEAPON_NAMES, blank_label="None (beasts only)", section=GEAR)
    ] = None
    spells: Annotated[
        list[Spell],
        Rows(
            "Extractor spells",
            group_of(Spell, "Spell", optional=True),
            most=MOST_SPELLS,
            section=GEAR,
            help="Copy each from your forum's list of Extractors.",
            aliases=("Spells", "Extractors"),
        ),
    ] = []
    moves: Annotated[
        list[Move],
        Rows(
            "Extra moves", group_of(Move, "Move", optional=True), most=MOST_MOVES, staff=True, section=BEASTS
        ),
    ] = []
    undying: Annotated[
        bool,
        Flag(
            "May survive at 0 HP",
            staff=True,
            section=BEASTS,
            help="For a beast. The battle pauses there until a GM decides its fate.",
        ),
    ] = False

    @property
    def stats(self) -> dict[str, int]:
        return {"atk": self.atk, "def": self.defence, "int": self.intellect, "res": self.res, "dex": self.dex}

    @property
    def wielded(self) -> Weapon:
        """As the rulebook has it. `Settings.as_played` makes a community's changes."""
        return WEAPONS[self.weapon] if self.weapon else UNARMED

    def known_moves(self, settings: Settings) -> list[Move]:
        return [*settings.as_played(self.wielded).moves, *self.moves]


class ShinSheets(SheetRules[Sheet, Settings]):
    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        if not sheet.hp:
            yield Problem(("hp",), "HP must be at least 1.")
        if not npc and not sheet.dex:
            yield Problem(("dex",), "A player's Dex must be at least 1: it is the size of the critical die.")
        if not npc and not sheet.weapon:
            yield Problem(("weapon",), "Choose a weapon.")
        if not npc and sheet.undying:
            yield Problem(("undying",), "Only a beast can survive at 0 HP.")
        for row, spell in enumerate(sheet.spells):
            if spell.fault:
                yield Problem(("spells", row, "multiplier"), spell.fault)
        yield from _name_problems("spells", sheet.spells)
        yield from _name_problems("moves", sheet.moves, taken=sheet.wielded.moves)

    def as_played(self, fields: Fields, settings: Settings) -> Fields:
        details = {key: settings.as_played(each).details for key, each in WEAPONS.items()}
        return {**fields, "weapon": replace(cast("Choice", fields["weapon"]), details=details)}

    def tagline(self, sheet: Sheet) -> str:
        return f"{sheet.wielded.name}{' and Extractors' if sheet.spells else ''}"

    def figures(self, sheet: Sheet, settings: Settings) -> list[Figure]:
        die = f"multiples of 3 or 7 on a d{sheet.dex}" if sheet.dex else "no Dex, so no die"
        return [
            Figure("Combo budget", f"{sheet.dex} cc", "Dex, afresh each turn"),
            Figure("Critical chance", critical_chance(sheet.dex), die),
            Figure("Range", f"{settings.as_played(sheet.wielded).range} ft", sheet.wielded.name),
            *(_move_figure(sheet, move) for move in (OPENER, *sheet.known_moves(settings))),
            *(_spell_figure(sheet, spell) for spell in sheet.spells),
        ]

    def describe_row(self, key: str, row: Move | Spell) -> str:
        return row.details

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        return ({"Critical": f"1d{sheet.dex}"} if sheet.dex else {}) | {"Status chance": "1d100"}


def _name_problems(key: str, rows: Sequence[Move | Spell], taken: Sequence[Move] = ()) -> Iterator[Problem]:
    for row, name in repeats((each.name for each in rows), (move.name for move in taken)):
        yield Problem((key, row, "name"), f"There is already one called {name}.")


def _move_figure(sheet: Sheet, move: Move) -> Figure:
    short = "; needs more Dex" if move.cost > sheet.dex else ""
    working = move.details + short
    return Figure(move.name, show(sheet.atk * move.multiplier * move.hits), working, "Damage before Def")


def _spell_figure(sheet: Sheet, spell: Spell) -> Figure:
    working = spell.details + ("; needs more Sp" if spell.sp > sheet.sp else "")
    return Figure(spell.name, show(sheet.intellect * spell.multiplier), working, "Damage before RES")


def is_critical(number: int) -> bool:
    return number > 0 and (number % 3 == 0 or number % 7 == 0)


def critical_chance(dex: int) -> str:
    """To the nearest per cent, for showing."""
    return f"{sum(map(is_critical, range(1, dex + 1))) / max(1, dex):.0%}"
