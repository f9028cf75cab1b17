"""What goes into the engine."""

from typing import Any

from msgspec import Struct

from pbpsite.rules.abilities import Ability


class Command(Struct, frozen=True):
    by: str | None  # a fighter, or None for a GM's power
    do: str
    args: dict[str, Any] = {}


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
