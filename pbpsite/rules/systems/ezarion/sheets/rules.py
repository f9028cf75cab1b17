"""What the site asks of a sheet, and what a lethal fight leaves on it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from pbpsite.rules.inputs.sheets import Figure, LevelLadder, SheetRules
from pbpsite.rules.problems import Problem
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets import figures, legality, wording
from pbpsite.rules.systems.ezarion.sheets.gear import Armour, Spell, Weapon
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.sheets.sheet import MOST_WOUNDS, Sheet
from pbpsite.rules.systems.ezarion.state import Combatant


class EzarionSheets(SheetRules[Sheet, Settings]):
    ladder = LevelLadder("level", [level.rank for level in LEVELS])
    gear = ("weapons", "armour")

    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        if not npc:
            yield from legality.beyond_the_level(sheet)
        yield from legality.gear_problems(sheet)

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.dead

    def tagline(self, sheet: Sheet) -> str:
        return f"Level {sheet.level} {LEVELS[sheet.level].rank.title}{', dead' if sheet.dead else ''}"

    def figures(self, sheet: Sheet, settings: Settings) -> Sequence[Figure]:
        return [*figures.allowances(sheet), *figures.pools(sheet, settings), *figures.gear(sheet, settings)]

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        return figures.stat_rolls(sheet, settings)

    def describe_row(self, key: str, row: Any) -> str:
        match row:
            case Weapon():
                return wording.weapon(row)
            case Armour():
                return wording.armour(row)
            case Spell():
                return wording.spell(row)
        return ""

    def after_battle(self, sheet: Sheet, fighter: Combatant) -> Sheet:
        if fighter.fate == "escaped":
            wounds = [*sheet.wounds, fighter.wound][-MOST_WOUNDS:]
            return structs.replace(sheet, death_tickets=max(0, sheet.death_tickets - 1), wounds=wounds)
        return structs.replace(sheet, dead=True) if fighter.fate == "dead" else sheet

    def carry_over(
        self, before: Sheet, after: Sheet, fighter: Combatant
    ) -> tuple[str, dict[str, Any]] | None:
        """Each battle copies the sheet's tickets, and one ticket must not save two lives."""
        tickets = max(0, fighter.tickets + after.death_tickets - before.death_tickets)
        if tickets == fighter.tickets:
            return None
        return "set_tickets", {"fighter": fighter.name, "tickets": tickets}

    def undo_battle(self, sheet: Sheet, fighter: Combatant) -> Sheet:
        if fighter.fate == "escaped":
            wounds = list(sheet.wounds)
            if fighter.wound in wounds:
                wounds.remove(fighter.wound)
            # A ticket that a GM granted within the battle was never on the sheet.
            refund = min(1, fighter.sheet.death_tickets)
            return structs.replace(sheet, death_tickets=sheet.death_tickets + refund, wounds=wounds)
        return structs.replace(sheet, dead=False) if fighter.fate == "dead" else sheet
