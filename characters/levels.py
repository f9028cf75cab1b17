"""Where a sheet stands on its system's ladder, if it has one."""

from dataclasses import dataclass
from typing import Any

from pbpsite.rules.numbers import capitalised
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class LevelStep:
    level: int
    title: str
    reached_by: str
    word: str = "level"
    experience: int | None = None

    def __str__(self) -> str:
        return f"{self.name}, {self.title}" if self.title else self.name

    @property
    def name(self) -> str:
        return f"{self.word} {self.level}"

    @property
    def heading(self) -> str:
        return capitalised(str(self))

    @property
    def is_trial(self) -> bool:
        return self.reached_by == "trial"


def level_of(system: AnySystem, sheet: dict[str, Any]) -> int | None:
    ladder = system.sheets.ladder
    return sheet.get(ladder.field, ladder.first) if ladder else None


def at_level(system: AnySystem, sheet: dict[str, Any], level: int) -> dict[str, Any]:
    ladder = system.sheets.ladder
    return sheet | {ladder.field: level} if ladder else sheet


def steps(system: AnySystem) -> list[LevelStep]:
    ladder = system.sheets.ladder
    if ladder is None:
        return []
    ranks = enumerate(ladder.ranks, ladder.first)
    return [
        LevelStep(level, rank.title, rank.reached_by, ladder.word, rank.experience) for level, rank in ranks
    ]


def next_step(system: AnySystem, sheet: dict[str, Any]) -> LevelStep | None:
    level = level_of(system, sheet)
    return next((step for step in steps(system) if step.level - 1 == level), None)


def once_approved(system: AnySystem, sheet: dict[str, Any], *, npc: bool) -> dict[str, Any]:
    """The sheet at the level that approving it grants, which is the level that it must be legal at."""
    step = next_step(system, sheet)
    return (
        at_level(system, sheet, step.level) if step and step.reached_by == "approval" and not npc else sheet
    )


def granted(system: AnySystem) -> int | None:
    """The level of a new sheet once it is approved."""
    return level_of(system, once_approved(system, {}, npc=False))


def as_asked(
    system: AnySystem, sheet: dict[str, Any], asked: int | None, before: int | None
) -> dict[str, Any]:
    """At the starting level that its player asks for, or at the bottom if they no longer do."""
    ladder = system.sheets.ladder
    return at_level(system, sheet, asked or ladder.first) if ladder and (asked or before) else sheet
