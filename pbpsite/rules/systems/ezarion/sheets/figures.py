"""The numbers that follow from a sheet."""

from collections.abc import Iterator

from pbpsite.rules.inputs.sheets import Figure
from pbpsite.rules.numbers import count, plus, signed
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets.gear import Armour, Weapon, unmet
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.systems.ezarion.state import Term
from pbpsite.rules.systems.ezarion.stats import POOL_PER_POINT, ROLLED, STATS

GEAR = "Gear"


def allowances(sheet: Sheet) -> list[Figure]:
    level, spent = LEVELS[sheet.level], sum(sheet.points.values())
    at_level = f"at level {sheet.level}"
    points = f"{level.points} {at_level} - {spent} spent"
    return [
        Figure("Points left", str(level.points - spent), points, players_only=True),
        Figure("Cap on each stat", str(level.cap), at_level, players_only=True),
        Figure("Alteration slots", str(level.alterations), at_level, players_only=True),
    ]


def pools(sheet: Sheet, settings: Settings) -> list[Figure]:
    hp = f"{settings.base_hp} base + {POOL_PER_POINT} × {sheet.resolve} Resolve"
    mana = f"{settings.base_mana} base + {POOL_PER_POINT} × {sheet.mana} Mana"
    return [
        Figure("Maximum HP", str(sheet.most_hp(settings)), hp),
        Figure("Maximum mana", str(sheet.most_mana(settings)), mana),
    ]


def gear(sheet: Sheet, settings: Settings) -> Iterator[Figure]:
    for key, label in STATS.items():
        if worn := _worn(sheet, key):
            working = count(sheet.points[key], "point") + "".join(plus(*term) for term in worn)
            yield Figure(f"{label} with gear", str(sheet.points[key] + _total(worn)), working, GEAR)
    if worn := _worn(sheet, "armour"):
        working = " + ".join(f"{by} {name}" for by, name in worn)
        yield Figure("Physical damage stopped", str(_total(worn)), working, GEAR)
    yield from _out_of_reach(sheet, settings)


def stat_rolls(sheet: Sheet, settings: Settings) -> dict[str, str]:
    bonuses = {
        label: sheet.points[key] + _total(_worn(sheet, key) + _worn(sheet, "rolls"))
        for key, label in ROLLED.items()
    }
    return {label: f"1d{settings.die}{signed(by) if by else ''}" for label, by in bonuses.items()}


def _out_of_reach(sheet: Sheet, settings: Settings) -> Iterator[Figure]:
    """What may be owned, but is of no use until a stat rises."""
    items: list[Weapon | Armour] = [*sheet.weapons, *sheet.armour]
    for item in items:
        if reason := unmet(item, sheet.points):
            yield Figure(item.name, "Disabled", reason, GEAR)
    for spell in sheet.spells:
        if spell.mana > sheet.most_mana(settings):
            yield Figure(spell.name, "Too costly", f"It needs {spell.mana} mana.", GEAR)


def _worn(sheet: Sheet, key: str) -> list[Term]:
    return [(piece.bonuses[key], piece.name) for piece in sheet.working_armour if key in piece.bonuses]


def _total(terms: list[Term]) -> int:
    return sum(by for by, _ in terms)
