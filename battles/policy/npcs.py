"""Which NPCs play themselves, and what they would do. Pages ask this too, so a proposal is what is played."""

from collections.abc import Iterable
from typing import Any

from django.utils.crypto import salted_hmac

from battles.models import AutomaticRun, Battle, NpcPlay, Seat
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.rules import engine
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import salvage
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics import choosing, left_moves
from pbpsite.rules.tactics.left_moves import LeftMove

AUTOMATIC = (NpcPlay.AUTOMATIC, NpcPlay.UNATTENDED)


def play_of(battle: Battle, seat: Seat) -> str:
    return (seat.npc_play or battle.npc_play) if seat.npc else NpcPlay.BY_HAND


def is_automatic(battle: Battle, seat: Seat) -> bool:
    return play_of(battle, seat) in AUTOMATIC and battle.system.has_tactics


def is_unattended(battle: Battle, seat: Seat) -> bool:
    """No GM will post its moves."""
    return play_of(battle, seat) == NpcPlay.UNATTENDED or not seat.is_played


def is_told_to_play(seat: Seat, state: AnyState) -> bool:
    kept = seat.read_kept_move(state)
    return kept is not None and kept.move is None


def answers_by_itself(battle: Battle, seat: Seat, state: AnyState) -> bool:
    return play_of(battle, seat) != NpcPlay.BY_HAND or is_told_to_play(seat, state)


def moves_by_itself(battle: Battle, seat: Seat, state: AnyState) -> bool:
    return is_automatic(battle, seat) or is_told_to_play(seat, state)


def is_seen_to(battle: Battle, seat: Seat, state: AnyState) -> bool:
    """Whether anyone's next turn, a player's too, is to be played without them."""
    kept = seat.read_kept_move(state)
    return is_automatic(battle, seat) or (kept is not None and kept.is_waiting)


def needs_nobody(battle: Battle, seat: Seat, state: AnyState, fighter: Fighter) -> bool:
    """Of one who is awaited: their move is on its way, or with no turn order they have had this round's."""
    if not is_seen_to(battle, seat, state):
        return False
    is_asked = (
        state.turn or state.questions or state.hits_on(fighter) or battle.system.may_move(state, fighter)
    )
    return battle.chain == AutomaticRun.BUSY or not is_asked


def orders_in_force(battle: Battle, seat: Seat, state: AnyState) -> Any:
    by_itself = answers_by_itself(battle, seat, state)
    if seat.orders and (seat.is_played or by_itself):
        return salvage(battle.system.Orders, seat.orders)
    return battle.system.usual_orders(state.settings) if by_itself else None


def choice(battle: Battle, seat: Seat, state: AnyState, name: str) -> Command | None:
    """None if a person must decide."""
    kept, orders = seat.read_kept_move(state), orders_in_force(battle, seat, state)
    seed = salted_hmac("tactics", battle.pk).hexdigest()  # so that players cannot foresee a random target
    focus = kept.target if kept else ""
    found = choosing.choose(battle.system, state, name, seat.read_tactics(), seed, focus=focus, orders=orders)
    return found if isinstance(found, Command) else None


def run_by(roster: Roster, member: Member | None) -> list[Seat]:
    return [seat for seat in roster.seats_of(member) if seat.npc]


def copies_of(roster: Roster, state: AnyState, seat: Seat) -> list[Seat]:
    """The seat, and any others of the same NPC that its GM still has in the fight."""
    alike = (each for each in run_by(roster, seat.member) if each.character_id == seat.character_id)
    return [each for each in alike if each == seat or state[each.name].standing] or [seat]


def awaiting_word(roster: Roster, state: AnyState, member: Member | None) -> list[Seat]:
    """The member's NPCs that would wait for them when their turn came."""
    return [
        seat
        for seat in run_by(roster, member)
        if state[seat.name].standing and state.winner is None and not is_seen_to(roster.battle, seat, state)
    ]


def enemies_of(seats: Iterable[Seat], state: AnyState) -> list[str]:
    return list(dict.fromkeys(each.name for seat in seats for each in state.enemies(state[seat.name])))


def may_carry_on(roster: Roster, state: AnyState, member: Member | None) -> bool:
    """After an undo or a fault it is for whoever decides such things, who may want to play by hand."""
    battle = roster.battle
    if (
        battle.chain not in (AutomaticRun.HELD, AutomaticRun.RESTING)
        or state.paused
        or not roster.may_propose(member)
    ):
        return False
    seats = filter(None, (roster.seat_of(state[name]) for name in state.waiting))
    for_anyone = battle.chain == AutomaticRun.RESTING or roster.referee is None or roster.is_referee(member)
    return any(
        moves_by_itself(battle, seat, state) and (for_anyone or is_unattended(battle, seat)) for seat in seats
    )


def next_turn(system: AnySystem, state: AnyState, name: str) -> AnyState:
    """The battle as the fighter's turn finds it: as it is, if that is now, and otherwise a guess."""
    if left_moves.is_turn_of(system, state, name):
        return state
    return left_moves.coming_turn(system, state, name) or state


def described(system: AnySystem, state: AnyState, name: str, move: LeftMove) -> str:
    """Such as "Melee on Vex, or else on Mira"."""
    ahead = next_turn(system, state, name)
    _, offer, arguments = engine.understand(system, ahead, Command(name, move.do, move.args))
    targets = ", ".join(arguments.get("targets", ()))
    fallback = move.fallback or ("any enemy" if move.or_any_enemy else "")
    return offer.label + (targets and f" on {targets}") + (fallback and f", or else on {fallback}")
