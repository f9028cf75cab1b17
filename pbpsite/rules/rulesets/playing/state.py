"""A battle under any rule set. Sheets are plain values, so one set of structs serves them all."""

from typing import Any, ClassVar

from msgspec import Struct

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter, Hit, State
from pbpsite.rules.commands import Command
from pbpsite.rules.rulesets.compiling.context import Memory


class Settings(Struct):
    """A rule set has none: its owner changes the rules themselves."""


class Combatant(Fighter, kw_only=True):
    sheet: dict[str, Any]
    acting: bool = False  # their turn is open; in some orders several are
    done: bool = False  # they have had their turn in this round
    actions: int = 0  # left in the turn
    rank: float = 0  # what the order's formula last gave, to place a latecomer
    began: dict[str, int] = {}  # each lasting pool as they joined


class Change(Struct, kw_only=True, omit_defaults=True):
    """What a player says happens to one fighter, at an open table."""

    fighter: str
    pool: str | None = None
    loses: int = 0
    gains: int = 0
    condition: str = ""
    turns: int | None = None
    ends: str | None = None


class Ask(Hit, kw_only=True):
    """A question for `target` to answer; or, with none, changes for them to accept."""

    editable: ClassVar[dict[str, str]] = {}

    question: str = ""
    aimed_at: list[str] = []
    memory: Memory
    changes: list[Change] = []


class Battle(State[Combatant, Ask], kw_only=True):
    settings: Settings
    queue: list[Command] = []  # secret choices that have been revealed and are still to be played

    def has_turn(self, fighter: Fighter) -> bool:
        return isinstance(fighter, Combatant) and fighter.acting


Game = Play[Battle]
