"""Reading a battle's past from its log alone. No rule code runs here."""

from collections.abc import Iterator
from typing import Any

import msgspec

from battles.models import Battle, LogEntry
from battles.models.log_entry import SNAPSHOT_EVERY, LogEntryQuerySet, read_change
from pbpsite.rules.battle import changes, stored
from pbpsite.rules.battle.state import AnyState

PlainState = dict[str, Any]


def to_read(battle: Battle, first: int, last: int) -> list[LogEntry]:
    return list(_between(battle, first, last).to_read()) if first <= last else []


def plain_state(battle: Battle) -> PlainState:
    state: PlainState = msgspec.json.decode(battle.state or "{}")
    return state


def plain_state_at(battle: Battle, number: int) -> PlainState:
    if number == battle.head:
        return plain_state(battle)
    *_, (_, state) = replay(battle, number, number)
    return state


def state_at(battle: Battle, number: int) -> AnyState:
    """For showing: what is hidden today is hidden in the past too, and what has been revealed is shown."""
    state: AnyState = stored.typed(plain_state_at(battle, number), battle.system.State)
    for fighter in state.fighters:
        fighter.hidden = fighter.name in battle.hidden
    return state


def replay(battle: Battle, first: int, last: int) -> Iterator[tuple[int, PlainState]]:
    """The state after each of these entries. It is one dict, changed in place."""
    start = first - first % SNAPSHOT_EVERY
    state: PlainState = {}
    for number, change, snapshot in _between(battle, start, last).values_list("number", "change", "snapshot"):
        if number == start:
            state = msgspec.json.decode(snapshot)
        else:
            changes.apply(state, read_change(change))
        if number >= first:
            yield number, state


def _between(battle: Battle, first: int, last: int) -> LogEntryQuerySet:
    """In order, and none that came after this copy of the battle was loaded."""
    numbers = (first, min(last, battle.head))
    return LogEntry.objects.filter(battle=battle, number__range=numbers).order_by("number")
