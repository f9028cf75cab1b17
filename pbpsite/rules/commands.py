"""What goes into the engine."""

from typing import Any

from msgspec import Struct

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.state import Effect, Pool


class Command(Struct, frozen=True):
    by: str | None  # a fighter, or None for a GM's power
    do: str
    args: dict[str, Any] = {}


class Carried(Struct, kw_only=True):
    """How an earlier battle left a fighter."""

    pools: dict[str, Pool] = {}
    effects: list[Effect] = []
    out: str = ""


class Entrant(Struct, kw_only=True):
    """Someone about to join, with everything that the battle will copy."""

    name: str
    side: str
    sheet: dict[str, Any] = {}
    npc: bool = False
    hidden: bool = False
    abilities: list[Ability] = []
    options: dict[str, Any] = {}  # answers to the system's `joining` fields
    placing: dict[str, Any] = {}  # a GM's answers to them, who may place anyone as an NPC
    carried: Carried | None = None
