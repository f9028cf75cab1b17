"""The roll of one battle command."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from battles.rolls.models import Roll
from battles.rolls.services.streams import PendingRoll
from pbpsite.rules.battle.log import LogLine


def store_battle_roll(
    pending: PendingRoll,
    now: datetime,
    *,
    battle: str,
    title: str,
    entry: int,
    command: Any,
    lines: Sequence[LogLine],
    label: str,
    character: str | None,
    character_id: Any = None,
    automatic: str = "",
) -> Roll | None:
    """Stores nothing if no die was drawn. Whoever holds the link can read everything given here."""
    if not pending.dice.drawn:
        return None
    body = {
        "character": character,
        "label": label,
        "result": " ".join(line.text for line in lines),
        "battle": battle,
        "battle_title": title,
        "entry": entry,
        "command": command,
        "lines": lines,
    }
    if automatic:
        body["automatic"] = automatic
    return pending.store(now, body, battle=battle, character_id=character_id)
