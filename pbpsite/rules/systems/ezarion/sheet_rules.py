"""What makes a sheet legal, what follows from it, and what a lethal fight leaves on it."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from pbpsite.rules.numbers import count, plus, signed
from pbpsite.rules.problems import Path, Problem, Refusal
from pbpsite.rules.sheets import Figure, Ladder, SheetRules, repeats
from pbpsite.rules.systems.ezarion.gear import Armour, CarriedEffect, Spell, Weapon, unmet
from pbpsite.rules.systems.ezarion.levels import LEVELS
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheet import MOST_WOUNDS, Sheet
from pbpsite.rules.systems.ezarion.state import Combatant
from pbpsite.rules.systems.ezarion.stats import POOL_PER_POINT, ROLLED, STATS


class EzarionSheets(SheetRules[Sheet, Settings]):
    ladder = Ladder("level", [level.rank for level in LEVELS])

    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        if not npc:
            yield from _beyond_the_level(sheet)
        for key in ("weapons", "armour", "spells"):
            yield from _list_problems(key, getattr(sheet, key))

    def tagline(self, sheet: Sheet) -> str:
        return f"Level {sheet.level} {LEVELS[sheet.level].rank.title}{', dead' if sheet.dead else ''}"

    def figures(self, sheet: Sheet, settings: Settings) -> Sequence[Figure]:
        level, spent = LEVELS[sheet.level], sum(sheet.points.values())
        at_level = f"at level {sheet.level}"
        hp = f"{settings.base_hp} base + {POOL_PER_POINT} × {sheet.resolve} Resolve"
        mana = f"{settings.base_mana} base + {POOL_PER_POINT} × {sheet.mana} Mana"
        return [
            Figure("Points left", str(level.points - spent), f"{level.points} {at_level} - {spent} spent"),
            Figure("Cap on each stat", str(level.cap), at_level),
            Figure("Alteration slots", f"{len(sheet.alterations)} of {level.alterations}", at_level),
            Figure("Maximum HP", str(sheet.most_hp(settings)), hp),
            Figure("Maximum mana", str(sheet.most_mana(settings)), mana),
            *_gear_figures(sheet),
        ]

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        bonuses = {
            label: sheet.points[key] + sum(by for _, by in _worn(sheet, key) + _worn(sheet, "rolls"))
            for key, label in ROLLED.items()
        }
        return {label: f"1d{settings.die}{signed(by) if by else ''}" for label, by in bonuses.items()}

    def after_battle(self, sheet: Sheet, fighter: Combatant) -> Sheet:
        if fighter.fate == "escaped":
            # Each battle copies the sheet's tickets, so two at once may both believe in the last one.
            if not sheet.death_tickets and fighter.tickets < fighter.sheet.death_tickets:
                raise Refusal(
                    f"{fighter.name}'s death ticket has been spent or taken back since this battle began. "
                    "Only a GM can grant another."
                )
            wounds = [*sheet.wounds, fighter.wound][-MOST_WOUNDS:]
            return structs.replace(sheet, death_tickets=max(0, sheet.death_tickets - 1), wounds=wounds)
        return structs.replace(sheet, dead=True) if fighter.fate == "dead" else sheet

    def undo_battle(self, sheet: Sheet, fighter: Combatant) -> Sheet:
        if fighter.fate == "escaped":
            wounds = list(sheet.wounds)
            if fighter.wound in wounds:
                wounds.remove(fighter.wound)
            # A ticket that a GM granted within the battle was never on the sheet.
            refund = min(1, fighter.sheet.death_tickets)
            return structs.replace(sheet, death_tickets=sheet.death_tickets + refund, wounds=wounds)
        return structs.replace(sheet, dead=False) if fighter.fate == "dead" else sheet


def too_many_alterations(sheet: Sheet, taken: int) -> str:
    slots = LEVELS[sheet.level].alterations
    return f"Level {sheet.level} has {slots} alteration slots, not {taken}." if taken > slots else ""


def _beyond_the_level(sheet: Sheet) -> Iterator[Problem]:
    level, spent = LEVELS[sheet.level], sum(sheet.points.values())
    for key, points in sheet.points.items():
        if points > level.cap:
            yield Problem((key,), f"{STATS[key]} is {points}, over level {sheet.level}'s cap of {level.cap}.")
    if spent > level.points:
        advice = "" if sheet.level else " The first points come when the sheet is approved."
        yield Problem(
            (), f"Level {sheet.level} has {level.points} points, and the stats add up to {spent}.{advice}"
        )
    if message := too_many_alterations(sheet, len(sheet.alterations)):
        yield Problem(("alterations",), message)


def _list_problems(key: str, items: Sequence[Weapon | Armour | Spell]) -> Iterator[Problem]:
    repeated = dict(repeats(item.name for item in items))
    for row, item in enumerate(items):
        if row in repeated:
            yield Problem((key, row, "name"), f"Two are called {item.name}. Give each its own name.")
        if isinstance(item, Spell):
            if item.healing and item.damage:
                yield Problem((key, row, "healing"), "A spell here either heals or deals damage, not both.")
        elif item.least and not item.needs:
            yield Problem((key, row, "needs"), f"Choose the stat that must be at least {item.least}.")
        if isinstance(item, Armour):
            yield from _change_problems((key, row), item)
        elif item.effect:
            yield from _effect_problems((key, row, "effect"), item.effect)


def _effect_problems(path: Path, effect: CarriedEffect) -> Iterator[Problem]:
    if effect.stuns and effect.turns is None:
        yield Problem((*path, "turns"), "An effect that takes turns away needs a number of turns.")
    yield from _change_problems(path, effect)


def _change_problems(path: Path, source: Armour | CarriedEffect) -> Iterator[Problem]:
    if source.by and not source.stat:
        yield Problem((*path, "stat"), f"Choose what changes by {signed(source.by)}.")


def _worn(sheet: Sheet, key: str) -> list[tuple[str, int]]:
    """Each working piece of armour that changes this number, and by how much."""
    working = (piece for piece in sheet.armour if not unmet(piece, sheet.points))
    return [(piece.name, piece.bonuses[key]) for piece in working if key in piece.bonuses]


def _gear_figures(sheet: Sheet) -> Iterator[Figure]:
    for key, label in STATS.items():
        if worn := _worn(sheet, key):
            points = sheet.points[key]
            working = count(points, "point") + "".join(plus(by, name) for name, by in worn)
            yield Figure(f"{label} with gear", str(points + sum(by for _, by in worn)), working, "Gear")
    if worn := _worn(sheet, "armour"):
        working = " + ".join(f"{by} {name}" for name, by in worn)
        yield Figure("Physical damage stopped", str(sum(by for _, by in worn)), working, "Gear")
    items: list[Weapon | Armour] = [*sheet.weapons, *sheet.armour]
    for item in items:
        if reason := unmet(item, sheet.points):
            yield Figure(item.name, "Disabled", reason, "Gear")
