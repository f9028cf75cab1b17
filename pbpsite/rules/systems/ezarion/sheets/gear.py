"""Weapons, armour and spells as they are written on a sheet, and the effects that they carry."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Text
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE, STATS

HANDS = 2
STYLES = {"either": "Melee or ranged", "melee": "Melee only", "ranged": "Ranged only"}

Name = Annotated[str, Text("Name")]
Needs = Annotated[str | None, Choice("Needs the stat", STATS, advanced=True)]
Least = Annotated[int, Number("At least", 0, 999, help="With fewer points, it does nothing.", advanced=True)]
Changes = Annotated[str | None, Choice("Changes", MODIFIABLE, blank_label="No stat or roll")]
By = Annotated[int, Number("By", -999, 999, help="Such as 2, or -2.")]
MostTargets = Annotated[
    int | None, Number("Most targets", 1, 99, help="Only for one that can reach several.", advanced=True)
]


class CarriedEffect(Struct):
    name: Annotated[str, Text("Effect's name", help="Such as “Venom”.")]
    damage: Annotated[int, Number("Damage a turn")] = 0
    turns: Annotated[int | None, Number("Turns", 1, 99, help="Blank lasts the battle.")] = None
    stat: Changes = None
    by: By = 0
    stuns: Annotated[bool, Flag("Its bearer loses those turns")] = False
    save: Annotated[int | None, Number("Its own save number", 1, help="Blank follows the usual rule.")] = None


Carried = Annotated[CarriedEffect | None, group_of(CarriedEffect, "Effect")]


class Weapon(Struct):
    name: Name
    roll: Annotated[int, Number("Roll bonus", -999, 999)] = 0
    damage: Annotated[int, Number("Damage bonus", -999, 999)] = 0
    style: Annotated[str, Choice("Used for", STYLES, suggested="melee")] = "either"
    two_handed: Annotated[bool, Flag("Two-handed")] = False
    sidearm: Annotated[bool, Flag("Sidearm", help="Free to draw in mid-fight, like a boot dagger.")] = False
    most_targets: MostTargets = None
    needs: Needs = None
    least: Least = 0
    effect: Carried = None

    @property
    def hands(self) -> int:
        return HANDS if self.two_handed else 1

    def suits(self, style: str) -> bool:
        return self.style in ("either", style)


class Armour(Struct):
    name: Name
    reduction: Annotated[int, Number("Physical damage stopped", 0, 999)] = 0
    stat: Changes = None
    by: By = 0
    needs: Needs = None
    least: Least = 0

    @property
    def bonuses(self) -> dict[str, int]:
        bonuses = {"armour": self.reduction}
        if self.stat:
            bonuses[self.stat] = bonuses.get(self.stat, 0) + self.by
        return {key: by for key, by in bonuses.items() if by}


class Spell(Struct):
    name: Name
    mana: Annotated[int, Number("Mana cost")] = 0
    damage: Annotated[int, Number("Damage")] = 0
    healing: Annotated[int, Number("Healing")] = 0
    friendly: Annotated[
        bool, Flag("Cast on your own side", help="It needs no roll. A spell that heals is always cast so.")
    ] = False
    most_targets: MostTargets = None
    effect: Carried = None

    @property
    def hostile(self) -> bool:
        return not (self.friendly or self.healing)


def unmet(item: Weapon | Armour, points: Mapping[str, int]) -> str:
    """The requirement that disables this item, if there is one."""
    if item.needs and points[item.needs] < item.least:
        return f"{item.name} needs {STATS[item.needs]} {item.least}."
    return ""
