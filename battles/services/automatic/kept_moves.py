"""What becomes of a move left in advance, inside the write that brings its turn."""

from msgspec import structs

from battles.models import KeptMove, Seat
from battles.services.log.ledger import Ledger
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.rules.tactics import left_moves


def keep(seat: Seat, kept: KeptMove | None) -> None:
    if seat.kept_move or kept:
        seat.kept_move = stored.plain(kept)
        seat.save(update_fields=["kept_move"])


def due(ledger: Ledger, seat: Seat) -> Command | None:
    """The move once its turn has come, and after it whatever ends that turn."""
    system, state = ledger.system, ledger.state
    kept = seat.read_kept_move(state)
    if not (kept and kept.move) or kept.problem:
        return None
    if kept.turn is not None:
        return left_moves.finish(system, state, seat.name, kept.turn)
    try:
        return left_moves.command_for(system, state, seat.name, kept.move)
    except Refusal as refusal:
        _set_aside(ledger, seat, kept, str(refusal))
        return None


def note_played(seat: Seat, turn: int) -> None:
    """It is kept until that turn ends, since others may have to answer first."""
    kept = seat.kept_move and stored.typed(seat.kept_move, KeptMove)
    if kept and kept.turn is None:
        keep(seat, structs.replace(kept, turn=turn))


def after_undo(ledger: Ledger, restored: AnyState, moved: set[str]) -> None:
    """A move is played once, and never in an earlier turn than it was left for. `moved` lose a move."""
    turns = {fighter.name: fighter.turns for fighter in restored.fighters}
    for seat in ledger.roster.seats:
        kept = seat.read_kept_move(ledger.state)
        if not (kept and kept.move) or kept.turn is not None:
            keep(seat, None)
        elif seat.name in turns and (seat.name in moved or turns[seat.name] != ledger.state[seat.name].turns):
            _set_aside(ledger, seat, kept, "The battle was put back to an earlier turn.")


def after_ruling(ledger: Ledger, before: AnyState) -> None:
    """What was meant for a friend is not done to an enemy, nor the other way about."""
    sides = {fighter.name: fighter.side for fighter in ledger.state.fighters}
    turned = [each.name for each in before.fighters if sides.get(each.name, each.side) != each.side]
    for seat in ledger.roster.seats if turned else ():
        kept = seat.read_kept_move(ledger.state)
        if kept and kept.move and kept.is_waiting:
            named = {seat.name, kept.move.fallback, *kept.move.args.get("targets", ())}
            if name := next((each for each in turned if each in named), None):
                _set_aside(ledger, seat, kept, f"{name} has changed sides.")


def _set_aside(ledger: Ledger, seat: Seat, kept: KeptMove, problem: str) -> None:
    keep(seat, structs.replace(kept, problem=problem))
    ledger.tell_if_away(seat.member, f"the move that you left for {seat.name} is not played. {problem}")
