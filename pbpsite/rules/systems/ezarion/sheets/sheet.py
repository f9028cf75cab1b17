"""A character sheet."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Flag, Number, Rows, Text
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets.gear import Armour, Spell, Weapon, unmet
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.stats import POOL_PER_POINT, STATS, USES

LONGEST_WOUND = 200
MOST_WOUNDS = 100
GEAR, RECORD = "Gear and spells", "Life and death"
WEAPON = group_of(Weapon, "Weapon", optional=True)
PIECE = group_of(Armour, "Armour", optional=True)
SPELL = group_of(Spell, "Spell", optional=True)


def _stat(key: str, *aliases: str) -> Number:
    return Number(STATS[key], 0, 999, help=USES[key], section="Stats", aliases=aliases)


class Sheet(Struct):
    level: Annotated[int, Number("Level", 0, len(LEVELS) - 1, staff=True, aliases=("Lvl", "Lv"))] = 0
    strength: Annotated[int, _stat("strength", "Str")] = 0
    dexterity: Annotated[int, _stat("dexterity", "Dex")] = 0
    resolve: Annotated[int, _stat("resolve")] = 0
    resistance: Annotated[int, _stat("resistance", "Resist")] = 0
    acrobatics: Annotated[int, _stat("acrobatics", "Acro")] = 0
    focus: Annotated[int, _stat("focus", "Foc")] = 0
    mana: Annotated[int, _stat("mana")] = 0
    luck: Annotated[int, _stat("luck", "Lck")] = 0
    alterations: Annotated[
        list[str],
        Rows(
            "Alterations",
            Text("Alteration"),
            section="Alterations",
            aliases=("Abilities",),
            help="Your special traits, by name. One that acts in battle is added from the catalog.",
        ),
    ] = []
    weapons: Annotated[list[Weapon], Rows("Weapons", WEAPON, section=GEAR)] = []
    armour: Annotated[
        list[Armour], Rows("Armour worn", PIECE, section=GEAR, aliases=("Armour", "Armor"))
    ] = []
    spells: Annotated[list[Spell], Rows("Spells", SPELL, most=50, section=GEAR)] = []
    death_tickets: Annotated[int, Number("Death tickets", 0, 99, staff=True, section=RECORD)] = 0
    wounds: Annotated[
        list[str], Rows("Wounds", Text("Wound", LONGEST_WOUND), most=MOST_WOUNDS, staff=True, section=RECORD)
    ] = []
    dead: Annotated[bool, Flag("Dead", staff=True, section=RECORD)] = False

    @property
    def points(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in STATS}

    @property
    def working_armour(self) -> list[Armour]:
        return [piece for piece in self.armour if piece.bonuses and not unmet(piece, self.points)]

    def most_hp(self, settings: Settings) -> int:
        return settings.base_hp + POOL_PER_POINT * self.resolve

    def most_mana(self, settings: Settings) -> int:
        return settings.base_mana + POOL_PER_POINT * self.mana
