"""A move left in advance: what could be left, what it becomes when the turn arrives, and ending that turn."""

from typing import Any

from msgspec import Struct

from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import AnyState, S
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics.rehearsal import Rehearsal, spread_dice, unseen

ROUNDS_AHEAD = 4


class LeftMove(Struct, frozen=True):
    do: str
    args: dict[str, Any] = {}  # as in a command, so with the offer's fixed arguments
    fallback: str = ""  # whom to aim at if the target cannot be
    or_any_enemy: bool = False  # failing that


def is_turn_of(system: AnySystem, state: AnyState, name: str) -> bool:
    """Whether the battle waits for a move of theirs, and not for an answer or for someone else."""
    held_up = state.paused or state.needs_gm or state.questions or state.winner is not None
    return not held_up and name in state.waiting and system.may_move(state, state[name])


def coming_turn(system: AnySystem, state: S, name: str) -> S | None:
    """The battle as their next turn would find it if nobody did anything. None if no such turn is near.

    It is a guess, for drawing and checking a form: never store it or show its numbers.
    """
    ahead = stored.copy(unseen(state))
    ahead.pending, ahead.questions, ahead.paused = [], [], False
    for fighter in ahead.fighters:
        if fighter.hidden:  # or their falling to a poison would tell how hurt they are
            fighter.effects = [effect for effect in fighter.effects if effect.passive]
    engine.skip_in_place(system, ahead, None, spread_dice())
    for _ in range(ROUNDS_AHEAD * len(ahead.fighters)):
        if is_turn_of(system, ahead, name):
            return ahead
        if not ahead.waiting or ahead.winner is not None:
            break
        mover = next((each for each in ahead.waiting if is_turn_of(system, ahead, each)), ahead.waiting[0])
        engine.skip_in_place(system, ahead, ahead[mover], spread_dice())
    return None


def offers(system: AnySystem, state: AnyState, name: str) -> list[Offer]:
    """What could be left. Nothing that stakes a life or leaves the battle can be."""
    ahead = coming_turn(system, state, name)
    offered = engine.offers(system, ahead, ahead[name]) if ahead else ()
    return [offer for offer in offered if not (offer.why_not or offer.personal)]


def check(system: AnySystem, state: AnyState, name: str, move: LeftMove) -> None:
    """Raises `Refusal` unless the move could be left now."""
    ahead = coming_turn(system, state, name)
    if ahead is None:
        raise Refusal(f"{name} has no turn coming.")
    command = Command(name, move.do, move.args)
    if engine.understand(system, ahead, command)[1].personal:
        raise Refusal("That cannot be left in advance.")
    if move.fallback and all(each.name != move.fallback for each in state.standing()):
        raise Refusal(f"Nobody called “{move.fallback[:60]}” is in the fight.")
    next(Rehearsal(system, ahead).samples(command))


def command_for(system: AnySystem, state: AnyState, name: str, move: LeftMove) -> Command | None:
    """None until the turn comes. Then the command to play, or `Refusal` with why it no longer can be."""
    if not is_turn_of(system, state, name):
        return None
    stage, command = Rehearsal(system, state), Command(name, move.do, move.args)
    if not (reason := stage.why_not(command)):
        return command
    offer = engine.offer_for(system, state, state[name], move.do, move.args)
    aim, named = offer and offer.fields.get("targets"), move.args.get("targets", [])
    if named and isinstance(aim, Several):
        left = [each for each in named if each in aim.options]
        others = [each.name for each in state.enemies(state[name])] if move.or_any_enemy else []
        for targets in (left, *([each] for each in (move.fallback, *others) if each)):
            command = Command(name, move.do, _aimed_anew(move.args, named, targets))
            if targets and not stage.why_not(command):
                return command
        if fallen := next((each for each in state.fighters if each.name in named and each.out), None):
            reason = (offer and offer.why_not) or f"{fallen.name} is out: {fallen.out}."
    raise Refusal(reason)


def _aimed_anew(args: dict[str, Any], named: list[str], targets: list[str]) -> dict[str, Any]:
    """A step or a second list that names a lost target goes back to its usual one."""
    lost = [name for name in named if name not in targets]

    def without(value: Any) -> Any:
        if isinstance(value, list):
            return [without(each) for each in value if each not in lost]
        if isinstance(value, dict):
            return {key: without(each) for key, each in value.items() if key != "target" or each not in lost}
        return value

    return {**without(args), "targets": targets}


def finish(system: AnySystem, state: AnyState, name: str, turn: int) -> Command | None:
    """What ends the turn in which a left move was played, unless an attack could still be made in it.

    `turn` is what `fighter.turns` was just before that move.
    """
    if not (system.has_tactics and is_turn_of(system, state, name)) or state[name].turns != turn:
        return None
    if any(offer.attack and not offer.why_not for offer in engine.offers(system, state, state[name])):
        return None
    return engine.default_command(system, state, state[name])
