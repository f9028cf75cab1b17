"""Checking a stored battle against its own log, withheld entries included. No rule code runs here."""

from collections.abc import Collection, Iterator
from datetime import datetime

import msgspec

from battles.history import PlainState
from battles.models import Battle, Kind, LogEntry
from battles.models.log_entry import SNAPSHOT_EVERY, read_change
from pbpsite.dice.proof import battle_log
from pbpsite.dice.proof.checks import read_or_none
from pbpsite.dice.proof.report import BATTLE_CHECKS, Findings
from pbpsite.rules.battle import changes

BATCH = 200
CHECKS = BATTLE_CHECKS | {
    "columns": "What pages show of each entry is what was hashed",
    "undone": "Undone entries and void rolls agree",
    "changes": "Each change fits the state before it",
    "snapshots": "Each snapshot is the state that the log gives",
    "state": "The current state is the one that the log gives",
    "head": "The log ends where the battle says",
}


class _Facts(msgspec.Struct):
    """The parts of a record that are also kept in columns."""

    number: int
    time: datetime
    kind: str
    author: str | None
    roll: str | None


def audit_battle(battle: Battle, keys: Collection[str]) -> list[str]:
    """The first failure of each check. Call it inside a snapshot, with `battle` loaded there."""
    findings = Findings(CHECKS, keys)
    replay = _Replay(battle, findings)
    battle_log.examine_entries(battle.pk, replay.entries(), findings)
    findings.where = ""
    if replay.last != (battle.head, battle.head_hash):
        findings.note("head", f"Its log does not end with the entry {battle.head} that it was last given.")
    if not replay.gives(battle.state or "{}"):
        findings.note("state", "Its current state is not the one that its log rebuilds.")
    return [check.detail for check in findings.report(battle.title).failures]


class _Replay:
    """Rebuilds the state from nothing while it hands each entry to the checks that an export gets."""

    def __init__(self, battle: Battle, findings: Findings) -> None:
        self.battle, self.findings = battle, findings
        self.state: PlainState = {}
        self.last = (-1, "")
        self._undos = set(battle.entries.filter(kind=Kind.UNDO).values_list("number", flat=True))

    def entries(self) -> Iterator[battle_log.ExportedEntry]:
        for entry in self.battle.entries.select_related("roll__previous").order_by("number").iterator(BATCH):
            self.findings.where = f"Entry {entry.number}: "
            self.findings.note("columns", _columns_problem(entry))
            self.findings.note("undone", self._undoing_problem(entry))
            self._apply(entry)
            self.last = (entry.number, entry.hash)
            roll = entry.roll
            receipt = msgspec.structs.replace(roll.receipt(), body=roll.body) if roll else None
            yield battle_log.ExportedEntry(entry.record, entry.hash, entry.change, entry.words, receipt)

    def gives(self, text: str) -> bool:
        return bool(read_or_none(msgspec.json.decode, text) == self.state)

    def _apply(self, entry: LogEntry) -> None:
        try:
            changes.apply(self.state, read_change(entry.change))
        except (msgspec.DecodeError, LookupError, TypeError, ValueError):
            self.findings.note("changes", "Its change does not fit the state before it.")
        if (entry.snapshot or entry.number % SNAPSHOT_EVERY == 0) and not self.gives(entry.snapshot):
            self.findings.note("snapshots", "Its snapshot is not the state that the log rebuilds.")

    def _undoing_problem(self, entry: LogEntry) -> str:
        undone = entry.undone_by is not None
        if entry.undone_by is not None and (
            entry.undone_by not in self._undos or entry.undone_by < entry.number
        ):
            return "It is marked as undone, but not by a later undo."
        if entry.roll and entry.roll.is_void != undone:
            return "It is undone, but its roll is not void." if undone else "It stands, but its roll is void."
        return ""


def _columns_problem(entry: LogEntry) -> str:
    hashed = read_or_none(lambda text: msgspec.json.decode(text, type=_Facts), entry.record)
    author = f"member {entry.author_id}" if entry.author_id else None
    shown = _Facts(entry.number, entry.time, entry.kind, author, entry.roll.signed_id if entry.roll else None)
    wrong = [
        name for name in _Facts.__struct_fields__ if hashed and getattr(hashed, name) != getattr(shown, name)
    ]
    return f"Its {' and '.join(wrong)} should be as its record says." if wrong else ""
