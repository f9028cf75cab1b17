"""Entries as one reader may see them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from battles.models import EntryText, Kind, LogEntry
from battles.models.log_entry import UNATTENDED
from pbpsite.rules.battle.log import conceal


@dataclass(frozen=True)
class VisibleEntry:
    """An entry as one reader may see it."""

    entry: LogEntry
    words: EntryText

    @property
    def cache_key(self) -> str:
        """Which entry it is, and all that can change in how it is shown."""
        entry = self.entry
        later = (entry.undone_by, entry.forum_url, entry.author and entry.author.name)
        return repr((entry.battle_id, entry.number, entry.time, self.words, later))

    @property
    def badge(self) -> str:
        """What sets it apart from an ordinary move, unless its label says so already."""
        kind = self.entry.get_kind_display()
        return "" if self.entry.kind == Kind.MOVE or kind == self.words.label else kind

    @property
    def is_routine(self) -> bool:
        return self.entry.kind in UNATTENDED

    @property
    def headline(self) -> str:
        what = f"{self.entry.fighter}: {self.words.label}" if self.entry.fighter else self.words.lines[0].text
        return f"Entry {self.entry.number} · {what}"

    @property
    def outcome(self) -> str:
        return self.words.lines[-1].text if self.words.lines else self.words.label


def visible(entries: Iterable[LogEntry], hidden: Collection[str]) -> list[VisibleEntry]:
    shown = [VisibleEntry(entry, entry.read_words()) for entry in entries]
    for each in shown:
        each.words.lines = conceal(each.words.lines, hidden)
    return shown
