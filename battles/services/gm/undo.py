"""Putting a battle back to an earlier entry. Nothing is deleted: the undo is an entry too."""

from battles import history
from battles.models import AutomaticRun, Battle, Kind, LogEntry
from battles.rolls.services.moderation import void_rolls
from battles.services import carrying
from battles.services.automatic import kept_moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Refusal


def first_undone(ledger: Ledger, to: int) -> LogEntry:
    in_force = ledger.battle.entries.in_force()
    first = in_force.filter(number__gt=to).order_by("number").first()
    if first is None:
        raise Refusal("There is nothing to undo after that entry.")
    if not in_force.filter(number=to).exists():
        raise Refusal("The battle cannot go back to that entry: choose one that still stands.")
    _require_choices_still_secret(ledger.battle, to)
    return first


def _require_choices_still_secret(battle: Battle, to: int) -> None:
    """Otherwise some would choose again, knowing what the rest had chosen."""
    if not battle.entries.revealing_choices().filter(number__gt=to).exists():
        return
    earlier = battle.entries.in_force().filter(number__lte=to).newest_first().values_list("number", flat=True)
    before = next(number for number in earlier if not history.plain_state_at(battle, number).get("choices"))
    if before != to:
        raise Refusal(f"The choices have been revealed, so all must choose again. Go back to entry {before}.")


def undo(ledger: Ledger, entry_context: EntryContext, to: int) -> LogEntry:
    """Nothing automatic follows it, or that would replay what was just undone."""
    first_undone(ledger, to)
    battle, before = ledger.battle, ledger.state
    state = stored.typed(history.plain_state_at(battle, to), ledger.system.State)
    for fighter in state.fighters:
        fighter.hidden |= fighter.name in battle.hidden  # going back is no way to reveal someone
    undone = battle.entries.in_force().filter(number__gt=to)
    rolls = list(undone.exclude(roll=None).values_list("roll_id", flat=True))
    moved = set(undone.exclude(kind=Kind.ORDER).values_list("fighter", flat=True))
    undone.update(undone_by=battle.head + 1)
    void_rolls(rolls, entry_context.author, f"Undone in the battle: {entry_context.reason}", ledger.now)
    ledger.restart_clocks()
    kept_moves.after_undo(ledger, state, moved)
    battle.chain = AutomaticRun.HELD
    entry = ledger.restore(entry_context, state, f"The battle goes back to how it stood after entry {to}.")
    carrying.after_undo(ledger, entry.number, before)
    return entry
