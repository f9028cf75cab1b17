"""A battle locked for writing. Entries, rolls, state and waits are saved together, or not at all."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from battles import history, signals
from battles.loaded import LoadedBattle
from battles.models import Battle, EntryText, Kind, LogEntry, Seat
from battles.models.log_entry import SNAPSHOT_EVERY, UNATTENDED, StateChange, new_salt
from battles.policy import posting
from battles.policy.roster import Roster
from battles.rolls.services.streams import PendingRoll, store_battle_roll, take_stream
from battles.services.log import results, waits
from battles.services.log.entry_context import EntryContext
from pbpsite.communities.models import Member
from pbpsite.dice.proof.receipts import digest
from pbpsite.dice.sources import Dice
from pbpsite.notifications.services.notices import tell_about
from pbpsite.rules.battle import changes, stored
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.engine import Outcome
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit

MOST_ENTRIES = 20_000
AUTOMATIC = {
    Kind.ORDER: "standing order",
    Kind.ADVANCE: "left in advance",
    Kind.AUTO: "an NPC's tactics",
    Kind.DEADLINE: "deadline",
}
_UNCHANGING = ("id", "community", "system_key", "ruleset", "host")
_SAVED = [field.attname for field in Battle._meta.concrete_fields if field.name not in _UNCHANGING]
MOVES = RateLimit("moves", times=1000, per=timedelta(minutes=1))


class Ledger:
    def __init__(self, loaded: LoadedBattle, now: datetime) -> None:
        self.battle = copy.copy(loaded.battle)
        self.battle.version += 1
        self.system = self.battle.system
        self.now = now
        self.roster = Roster(self.battle, list(loaded.roster.seats))
        self._state = loaded.state if self.battle.started else None
        self._opening = self._state
        self._latest: LogEntry | None = None
        self._restarted: set[int] = set()
        self._present: set[int] = set()  # they will see the result, so they need no notice of it
        self._absent: set[int] = set()  # answered by a standing order, so they have yet to hear of it
        self._rolled: set[object] = set()  # streams

    @property
    def state(self) -> AnyState:
        if self._state is None:
            raise Refusal("The battle has not begun.")
        return self._state

    def play(self, kind: Kind, entry_context: EntryContext, run: Callable[[Dice], Outcome[Any]]) -> LogEntry:
        """Run the rules with proof dice, and append what happened."""
        entry = self._entry(kind, entry_context)
        stream = take_stream(entry_context.dice_owner or self.battle.community, self.now)
        # A secret that was made after the nonce arrived gains nothing from it, and must not seem to.
        pending = PendingRoll(stream, b"" if stream.pk in self._rolled else entry_context.nonce)
        outcome = run(pending.dice)
        seat = self._credit(entry, outcome)
        hidden = self._hide(outcome.state)
        command = stored.plain(outcome.public_command(hidden))
        entry.roll = store_battle_roll(
            pending,
            self.now,
            battle=self.battle.pk,
            title=self.battle.title,
            entry=entry.number,
            command=command,
            lines=conceal(outcome.lines, hidden),
            label=_declared(outcome),
            character=outcome.command.by,
            character_id=seat.character_id if seat and not seat.npc else None,
            automatic=AUTOMATIC.get(kind, ""),
        )
        if entry.roll:
            self._rolled.add(stream.pk)
        self._post(entry, outcome.state)
        proof = _seal_choices(outcome)
        self._state = outcome.state
        _append(entry, entry_context.words(outcome.label, outcome.lines), outcome.state, command, proof)
        return entry

    def restore(self, entry_context: EntryContext, state: AnyState, text: str) -> LogEntry:
        entry = self._entry(Kind.UNDO, entry_context)
        self._hide(state)
        self._post(entry, state)
        self._state = state
        _append(entry, entry_context.words("Undo", [LogLine(text)]), state)
        return entry

    def reveal_all(self, entry_context: EntryContext) -> LogEntry:
        """No rule is played, so it works after the end, and for fighters whose joining was undone."""
        entry, state = self._entry(Kind.POWER, entry_context), stored.copy(self.state)
        text = f"The stats of {', '.join(self.battle.hidden)} are revealed."
        for fighter in state.fighters:
            fighter.hidden = False
        self._post(entry, state)
        self.battle.hidden, self._state, self._opening = [], state, state
        _append(entry, entry_context.words("Reveal stats", [LogLine(text)]), state)
        return entry

    def note(self, entry_context: EntryContext, label: str, text: str, *, posted: bool = False) -> LogEntry:
        """Most notes are of no interest to the forum, and so are in no post."""
        entry = self._entry(Kind.NOTE, entry_context)
        if posted:
            self._post(entry, self.state)
        _append(entry, entry_context.words(label, [LogLine(text)]))
        return entry

    def attend(self, member: Member) -> None:
        self._present.add(member.pk)

    def tell_if_away(self, member: Member, news: str) -> None:
        if member.pk not in self._present:
            tell_about(self.battle, [member], news)

    def restart_clock(self, member_id: int) -> None:
        self._restarted.add(member_id)

    def restart_clocks(self) -> None:
        self._restarted.update(seat.member_id for seat in self.roster.seats)

    def close(self) -> None:
        battle = self.battle
        ending = self._change_of_ending()
        if ending and ending["before"]:
            signals.ending_changing.send(battle, **ending)
        if self._state is not None and self._state is not self._opening:
            results.update(self.roster, self._opening, self._state, self.now)
            battle.summary = waits.clip(scene.summary(self._state))
        if battle.has_open_requests:
            waits.close_stale_requests(battle)
        present = (self._present & self._restarted) - self._absent
        waits.update(self.roster, self._state, self._restarted, present, self.now)
        battle.save(update_fields=_SAVED)
        if ending:
            signals.ending_changed.send(battle, **ending)

    def _change_of_ending(self) -> dict[str, Any] | None:
        if self._state is self._opening:
            return None
        before, after = (
            state.winner if state and self.system.has_ended(state) else None
            for state in (self._opening, self._state)
        )
        details = {"before": before, "after": after, "by": self._present, "now": self.now}
        return details if before or after else None

    def _post(self, entry: LogEntry, after: AnyState) -> None:
        self.battle.open_posts = posting.place(entry, self.roster, self._state, after, self._latest)
        self._latest = entry

    def _hide(self, state: AnyState) -> list[str]:
        absent = set(self.battle.hidden) - {fighter.name for fighter in state.fighters}
        self.battle.hidden = sorted(absent | scene.hidden_from(state, gm=False))
        return self.battle.hidden

    def _entry(self, kind: Kind, entry_context: EntryContext) -> LogEntry:
        number = self.battle.head + 1
        if number >= MOST_ENTRIES and kind != Kind.POWER:
            raise Refusal(f"A battle holds at most {MOST_ENTRIES:,} entries. End it, and start another.")
        if entry_context.dice_owner and kind not in UNATTENDED:
            self.attend(entry_context.dice_owner)
        return LogEntry(
            battle=self.battle,
            number=number,
            kind=kind,
            time=self.now,
            author=entry_context.author,
            key=entry_context.key,
        )

    def _credit(self, entry: LogEntry, outcome: Outcome[Any]) -> Seat | None:
        """Note on the entry whose move it was, if anyone's."""
        skipped = outcome.command.args.get("fighter") if entry.kind == Kind.DEADLINE else None
        if not (name := outcome.command.by or skipped):
            return None
        actor = self.state[self.state[name].owner or name]
        entry.fighter = actor.name
        entry.unaffected = sorted((set(self.state.waiting) & set(outcome.state.waiting)) - {actor.name})
        if seat := self.roster.seat_of(actor):
            self.restart_clock(seat.member_id)
            if entry.kind in UNATTENDED:
                self._absent.add(seat.member_id)
        return seat


@contextmanager
def writing(battle: Battle | LoadedBattle, now: datetime) -> Iterator[Ledger]:
    """What is passed in is left as it was, so it is still right if the write is refused."""
    loaded = battle if isinstance(battle, LoadedBattle) else LoadedBattle(battle)
    with transaction.atomic():
        # One write may take several members' streams and characters, in an order that the dice decide.
        loaded.battle.community.lock()
        ledger = Ledger(_locked(loaded), now)
        yield ledger
        ledger.close()


def _locked(loaded: LoadedBattle) -> LoadedBattle:
    """Usually taking the lock also proves our copy current, and with it whatever was read from that copy."""
    battle = loaded.battle
    # SQLite ignores the row lock: there, a transaction holds the whole database from its start.
    if Battle.objects.select_for_update(no_key=True).values_list("version").get(pk=battle.pk) == (
        battle.version,
    ):
        return loaded
    return LoadedBattle(Battle.objects.select_related("community").get(pk=battle.pk))


def _append(
    entry: LogEntry,
    words: EntryText,
    state: AnyState | None = None,
    command: Any = None,
    proof: dict[str, Any] | None = None,
) -> None:
    """Saves the entry and moves its battle on to it. The battle is saved when the ledger closes."""
    battle = entry.battle
    steps = [] if state is None else _advance(battle, state)
    entry.change = stored.dumps(StateChange(new_salt(), steps))
    entry.words = stored.dumps(words)
    entry.record = stored.dumps((proof or {}) | _record(entry, command))
    entry.hash = digest(entry.record)
    if entry.number % SNAPSHOT_EVERY == 0:
        entry.snapshot = battle.state
    entry.save()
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


def _seal_choices(outcome: Outcome[Any]) -> dict[str, Any]:
    """Salts new secret choices. A record holds each one's hash, and a later one the text itself."""
    for choice in outcome.chosen:
        choice.salt = new_salt()
    proof = {
        "reveals": [stored.dumps(choice) for choice in outcome.revealed],
        "commits": {choice.by: digest(stored.dumps(choice)) for choice in outcome.chosen},
    }
    return {key: value for key, value in proof.items() if value}


def _declared(outcome: Outcome[Any]) -> str:
    """Only a fighter's `targets` are names. A power may use the word for a count."""
    targets = outcome.command.args.get("targets") if outcome.command.by else None
    return f"{outcome.label} on {', '.join(targets)}" if targets else outcome.label
