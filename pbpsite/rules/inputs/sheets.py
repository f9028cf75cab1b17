"""What a system says about a character sheet, beyond its declared fields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from pbpsite.rules.inputs.fields import Fields, fold
from pbpsite.rules.problems import Problem

SheetT = TypeVar("SheetT", bound=Struct)
SettingsT = TypeVar("SettingsT", bound=Struct)


@dataclass(frozen=True)
class Figure:
    """A number that follows from the sheet, and where it comes from."""

    label: str
    value: str
    working: str = ""
    section: str = ""
    players_only: bool = False  # such as a limit that no NPC is held to


@dataclass(frozen=True)
class Rank:
    title: str
    reached_by: Literal["start", "approval", "application", "trial", "experience", "gm"]
    experience: int | None = None  # to have earned, where a purse keeps it


@dataclass(frozen=True)
class LevelLadder:
    """Levels that are granted, not typed. A trial is a story, and a battle with an NPC one level lower."""

    field: str
    ranks: Sequence[Rank]  # by level
    first: int = 0  # the level of the first
    word: str = "level"


@dataclass(frozen=True)
class Loadout:
    """Two lists of the same options: those taken into battle, and the rest of those owned."""

    carried: str
    spare: str

    def owned(self, sheet: dict[str, Any]) -> list[str]:
        return [*sheet.get(self.carried, ()), *sheet.get(self.spare, ())]


class SheetRules(Generic[SheetT, SettingsT]):
    ladder: LevelLadder | None = None
    loadout: Loadout | None = None
    gear: Sequence[str] = ()  # lists whose rows, each with a name, can change hands

    def problems(self, sheet: SheetT, *, npc: bool) -> Iterable[Problem]:
        """Everything wrong that no single field can see."""
        return ()

    def as_played(self, fields: Fields, settings: SettingsT) -> Fields:
        """The sheet's fields, described as a community's settings have changed them."""
        return fields

    def tagline(self, sheet: SheetT) -> str:
        """A few words for the roster, such as "Level 2 Apprentice"."""
        return ""

    def figures(self, sheet: SheetT, settings: SettingsT) -> Sequence[Figure]:
        """Shown on the sheet's page and as its form is typed, so it must cope with an illegal sheet."""
        return ()

    def is_dead(self, sheet: SheetT) -> bool:
        """The dead are offered no battle and no further level."""
        return False

    def not_for(self, *, npc: bool) -> Iterable[str]:
        """The keys of fields that only the other kind of character has. A form leaves them out."""
        return ()

    def unused(self, sheet: SheetT) -> Iterable[str]:
        """The keys of fields that mean nothing on this sheet. Its page and forum text leave them out."""
        return ()

    def describe_row(self, key: str, row: Any) -> str:
        """One row of a list, without its name, for the sheet's page. If blank, its fields are listed."""
        return ""

    def rolls(self, sheet: SheetT, settings: SettingsT) -> dict[str, str]:
        """Stat rolls for the roller: label to dice expression."""
        return {}

    def forum_form(self, sheet: SheetT) -> Sequence[tuple[str, str]] | None:
        """Labels and values, where the rulebook has a form of its own. They must paste back in."""
        return None

    def relabel(self, line: str) -> list[str]:
        """A pasted line in the forum's own shorthand, as `Label: value` lines."""
        return [line]

    def implied(self, pasted: dict[str, Any]) -> dict[str, Any]:
        """Values that a pasted sheet does not give, but which follow from those that it does."""
        return {}

    def after_battle(self, sheet: SheetT, fighter: Any) -> SheetT:
        """The character's current sheet with what the battle left behind, such as a wound."""
        return sheet

    def undo_battle(self, sheet: SheetT, fighter: Any) -> SheetT:
        """The reverse of `after_battle`, for when a battle's ending is undone."""
        return sheet

    def carry_over(self, before: SheetT, after: SheetT, fighter: Any) -> tuple[str, dict[str, Any]] | None:
        """The sheet has changed elsewhere. The GM power, and its arguments, that does so here."""
        return None


def repeats(names: Iterable[str], taken: Iterable[str] = ()) -> Iterator[tuple[int, str]]:
    """The row and name of each that is already in use. Commands pick by name, so it could not be chosen."""
    seen = set(map(fold, taken))
    for row, name in enumerate(names):
        if fold(name) in seen:
            yield row, name
        seen.add(fold(name))
