"""What follows from a profile. The rulebook sets no limits on one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pbpsite.rules.inputs.sheets import Figure, SheetRules, repeats
from pbpsite.rules.numbers import signed
from pbpsite.rules.problems import Problem
from pbpsite.rules.systems.trainee.settings import Settings
from pbpsite.rules.systems.trainee.sheets.sheet import Power, Sheet
from pbpsite.rules.systems.trainee.stats import DIE, FUMBLE, STATS, SUCCESS, divided
from pbpsite.rules.working import Working


class TraineeSheets(SheetRules[Sheet, Settings]):
    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        for row, name in repeats(power.name for power in sheet.powers):
            yield Problem(("powers", row, "name"), f"There are two powers called {name}.")

    def tagline(self, sheet: Sheet) -> str:
        if sheet.ship:
            return f"Ship: {sheet.hp} HP, Power {sheet.power}"
        return f"{sheet.hp} HP, {sheet.stamina} Stamina"

    def unused(self, sheet: Sheet) -> Iterable[str]:
        if not sheet.ship:
            return ()
        implied = ["ship"] if sheet.power else []  # a paste tells a ship by its Power
        return [*STATS, "stamina", "powers", *implied]

    def describe_row(self, key: str, row: Power) -> str:
        return f"Costs {row.stamina} Stamina. {row.summary}" if row.stamina else row.summary

    def figures(self, sheet: Sheet, settings: Settings) -> Sequence[Figure]:
        figures = [
            Figure(
                f"{name} roll",
                f"d{DIE} {signed(by.value)}",
                f"{by.text}; hits on a natural {_needed(int(by.value))} or more",
            )
            for name, by in _modifiers(sheet).items()
        ]
        if sheet.power and not sheet.ship:
            figures.append(Figure("Power", "not used", "Tick Ship to use it"))
        if not sheet.hp:
            figures.append(Figure("Starts a battle", "destroyed" if sheet.ship else "unconscious", "HP is 0"))
        elif not sheet.ship and not sheet.stamina:
            figures.append(Figure("Starts a battle", "trying to flee", "Stamina is 0"))
        return figures

    def implied(self, pasted: dict[str, Any]) -> dict[str, Any]:
        """A ship's block has Power, and none of a Trainee's own stats."""
        return {"ship": True} if "power" in pasted and pasted.keys().isdisjoint([*STATS, "stamina"]) else {}

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        rolls = {
            name: f"1d{DIE}{signed(by.value) if by.value else ''}" for name, by in _modifiers(sheet).items()
        }
        return rolls | dict.fromkeys(["Charged shot" if sheet.ship else "Adrenaline"], f"1d{DIE}")


def _modifiers(sheet: Sheet) -> dict[str, Working]:
    if not sheet.ship:
        return {
            "Attack": divided(f"Strength {sheet.strength}", sheet.strength, 4),
            "Magic": divided(f"Magic {sheet.magic}", sheet.magic, 4),
        }
    if sheet.power_modifier is None:
        return {"Cannon": divided(f"Power {sheet.power}", sheet.power, 4)}
    return {"Cannon": Working(sheet.power_modifier, "The sheet's own modifier")}


def _needed(modifier: int) -> int:
    return min(DIE, max(FUMBLE + 1, SUCCESS - modifier))
