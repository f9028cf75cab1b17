"""A character's sheet. Bonuses and HP are typed in, because the rulebook has no formula for them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Struct

from pbpsite.rules.inputs.fields import Choice, Number, Rows
from pbpsite.rules.inputs.sheets import Figure, LevelLadder, Loadout, Rank, SheetRules
from pbpsite.rules.numbers import count, plus, signed
from pbpsite.rules.problems import Problem
from pbpsite.rules.systems.suhuba.settings import STAGES, Settings
from pbpsite.rules.systems.suhuba.sheets import shorthand, weapons
from pbpsite.rules.systems.suhuba.sheets.spells import SLOTS, SPELLS, STATUS_NEEDS, Spell

BASE_DEFENSE = 10
BONUSES = {"attack": "Attack", "defense": "Defense", "magic": "Magic", "speed": "Speed"}
CLASSES = {
    name.lower(): name
    for name in (
        "Alkidike",
        "Offensive Magic",
        "Defensive Magic",
        "Close Range",
        "Long Range",
        "Dual Range",
        "Heavy Defense",
        "Beast Tamer",
        "Legendary",
    )
}
SPELL = Choice("Spell", {key: spell.name for key, spell in SPELLS.items()})


def _bonus(name: str, *aliases: str, note: str = "") -> Number:
    return Number(f"{name} bonus", -99, 99, section="Stats", aliases=(name, *aliases), help=note)


class Sheet(Struct):
    stage: Annotated[
        int, Number("Stage", STAGES[0], STAGES[-1], section="Training", help=f"{STAGES[0]} to {STAGES[-1]}.")
    ] = 1
    character_class: Annotated[
        str | None,
        Choice("Class", CLASSES, section="Training", help="With your stage, it decides your specials."),
    ] = None
    weapon: Annotated[
        str,
        Choice(
            "Weapon",
            {weapon: weapon.capitalize() for weapon in weapons.RANGES},
            section="Training",
            help="Its range matters in team battles.",
        ),
    ] = "sword"
    hp: Annotated[int, Number("Maximum HP", section="Stats", aliases=("HP", "Health"))] = 0
    attack: Annotated[int, _bonus("Attack", "Attk", "Atk", note="Stat and gear bonuses together.")] = 0
    defense: Annotated[int, _bonus("Defense", "Defence", "Def", note=f"The 4 in “{BASE_DEFENSE} + 4”.")] = 0
    magic: Annotated[int, _bonus("Magic", "Mag")] = 0
    speed: Annotated[int, _bonus("Speed", "Spd", note="The 5 in “1-15 (+5)”.")] = 0
    base_speed: Annotated[
        int, Number("Base Speed", 0, 999, section="Turn order", help="The 15 in “1-15 (+5)”.")
    ] = 0
    initiative: Annotated[
        int, Number("Initiative bonus", -99, 99, section="Turn order", help="From weapons and items only.")
    ] = 0
    spells: Annotated[
        list[str],
        Rows(
            "Spells",
            SPELL,
            most=SLOTS,
            section="Magic",
            help=f"Up to {SLOTS}. Every magic user also has Flare, which takes no slot.",
        ),
    ] = []
    spare_spells: Annotated[
        list[str],
        Rows(
            "Spells in reserve",
            replace(SPELL, label="Reserve spell"),
            most=len(SPELLS),
            section="Magic",
            help="Owned, but not carried. Swapping them between battles needs no approval.",
        ),
    ] = []

    @property
    def magic_user(self) -> bool:
        return self.weapon in weapons.MAGIC or bool(self.spells)

    @property
    def carried(self) -> list[Spell]:
        return [SPELLS[key] for key in self.spells]

    @property
    def turn_order_roll(self) -> str:
        return f"1d{max(1, self.base_speed)}{plus(self.initiative)}"

    @property
    def title(self) -> str:
        return f"Stage {self.stage} {CLASSES.get(self.character_class or '', '')}".strip()


def dodge_bonus(speed: int) -> int:
    """Half the Speed bonus, rounded up."""
    return -(-speed // 2)


class Sheets(SheetRules[Sheet, Settings]):
    ladder = LevelLadder(
        "stage",
        [Rank("", "start" if stage == STAGES[0] else "application") for stage in STAGES],
        first=STAGES[0],
        word="stage",
    )
    loadout = Loadout("spells", "spare_spells")

    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        if not sheet.hp:
            yield Problem(("hp",), "Maximum HP must be at least 1.")
        if not sheet.base_speed:
            yield Problem(("base_speed",), "Base Speed must be at least 1: turn order is rolled with it.")
        for index, spell in enumerate(sheet.carried):
            if spell.key in sheet.spells[:index]:
                yield Problem(("spells", index), f"{spell.name} is already in another spell slot.")
        for index, key in enumerate(sheet.spare_spells):
            if key in (*sheet.spells, *sheet.spare_spells[:index]):
                yield Problem(("spare_spells", index), f"{SPELLS[key].name} is owned already.")

    def tagline(self, sheet: Sheet) -> str:
        same = sheet.weapon == sheet.character_class  # two of the classes are named for their magic
        return sheet.title if same else f"{sheet.title}, {sheet.weapon}"

    def relabel(self, line: str) -> list[str]:
        return shorthand.relabel(line)

    def implied(self, pasted: dict[str, Any]) -> dict[str, Any]:
        """A post names no weapon, but a magic class has only the one."""
        chosen = pasted.get("character_class")
        return {"weapon": chosen} if chosen in weapons.MAGIC else {}

    def figures(self, sheet: Sheet, settings: Settings) -> list[Figure]:
        band = settings.band(sheet.stage)
        guard = f"{BASE_DEFENSE}{plus(sheet.defense, 'Defense') or ' + 0 Defense'}"
        dodging = f"{band.half} halves a hit, {band.none} avoids it"
        return [
            Figure("Total to hit you", str(BASE_DEFENSE + sheet.defense), guard),
            Figure("Dodge", signed(dodge_bonus(sheet.speed)), dodging),
            Figure("Turn order", sheet.turn_order_roll, "Base Speed and gear"),
            Figure("Range", weapons.RANGES[sheet.weapon].capitalize(), sheet.weapon),
            *(_magic_figures(sheet) if sheet.magic_user else ()),
        ]

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        bonuses = {
            "Attack": sheet.attack,
            "Magic": sheet.magic,
            "Dodge": dodge_bonus(sheet.speed),
            "Resist a trip": sheet.speed,
        }
        rolls = {label: f"1d20{plus(bonus)}" for label, bonus in bonuses.items()}
        return rolls | {"Turn order": sheet.turn_order_roll}


def _magic_figures(sheet: Sheet) -> Iterator[Figure]:
    needs = STATUS_NEEDS.get(sheet.stage)
    yield Figure("Spell slots", f"{len(sheet.spells)} of {SLOTS}", "Flare takes none", "Magic")
    when = "on an element's third die" if needs else f"until Stage {min(STATUS_NEEDS)}"
    yield Figure("Ailments", f"{needs}+" if needs else "None", when, "Magic")
    for spell in sheet.carried:
        reach = count(spell.targets, "target") if spell.targets else "any number of targets"
        yield Figure(spell.name, count(spell.uses or 0, "use"), reach, "Magic")
