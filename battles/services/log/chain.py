"""Adding an entry to a battle's chain of hashes."""

from typing import Any

from battles import history
from battles.models import Battle, LogEntry, Words
from battles.models.log_entry import SNAPSHOT_EVERY, Change, new_salt
from pbpsite.dice.proof.receipts import digest
from pbpsite.rules.battle import changes, stored
from pbpsite.rules.battle.state import AnyState
from pbpsite.web import rows


def append(entry: LogEntry, words: Words, state: AnyState | None = None, command: Any = None) -> None:
    """Saves the entry and moves its battle on to it. Saving the battle is left to the ledger."""
    battle = entry.battle
    steps = [] if state is None else _advance(battle, state)
    entry.change = stored.dumps(Change(new_salt(), steps))
    entry.words = stored.dumps(words)
    entry.record = stored.dumps(_record(entry, command))
    entry.hash = digest(entry.record)
    if entry.number % SNAPSHOT_EVERY == 0:
        entry.snapshot = battle.state
    rows.insert(entry)
    battle.head, battle.head_hash, battle.active_at = entry.number, entry.hash, entry.time


def _advance(battle: Battle, state: AnyState) -> list[changes.Step]:
    before = history.plain_state(battle)
    battle.state = stored.dumps(state)
    return changes.between(before, history.plain_state(battle))


def _record(entry: LogEntry, command: Any) -> dict[str, Any]:
    return {
        "battle": entry.battle.pk,
        "number": entry.number,
        "previous": entry.battle.head_hash or None,
        "time": entry.time,
        "kind": entry.kind,
        "author": entry.author and f"member {entry.author.pk}",
        "command": command,
        "roll": entry.roll and entry.roll.signed_id,
        "change_hash": digest(entry.change),
        "lines_hash": digest(entry.words),
        "revision": entry.battle.system.revision,
    }
