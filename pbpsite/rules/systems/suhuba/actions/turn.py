"""A turn's two half actions, and what keeps a fighter from using them."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from pbpsite.rules.battle import turns
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.suhuba.combat import hits
from pbpsite.rules.systems.suhuba.state import FOOTING, HALF_TURN, TURN, Battle, Fighter, Game, Outlook

FULL, HALF = 2, 1
COSTS = {FULL: "Full action", HALF: "Half action"}

Run = Callable[..., None]


def costing(halves: int, run: Run) -> Run:
    """An action that first takes whatever is pending, so that taking and acting are one command."""

    @wraps(run)
    def act(play: Game, fighter: Fighter, **arguments: Any) -> None:
        spend(play, fighter, halves)
        run(play, fighter, **arguments)

    return act


def spend(play: Game, fighter: Fighter, halves: int) -> None:
    hits.take(play, fighter)
    play.state.now.spent += halves


def losses(fighter: Fighter) -> list[str]:
    return [loss for loss in (TURN, FOOTING, HALF_TURN) if fighter.loses(loss)]


def halves_left(state: Battle, fighter: Fighter, lost: Sequence[str] | None = None) -> int:
    lost = losses(fighter) if lost is None else lost
    allowed = HALF if FOOTING in lost or HALF_TURN in lost else FULL
    return allowed + fighter.granted - state.now.spent


def outlook(system: AnySystem, state: Battle, fighter: Fighter) -> Outlook:
    """Any action but a dodge takes the pending hits first, so it must still be legal once they land."""
    if not hits.due(state, fighter):
        return Outlook(losses=losses(fighter))
    play = hits.rehearsal(system, state)
    after = play.state[fighter.name]
    hits.take(play, after)
    fallen = [ally.name for ally in state.allies(fighter) if not play.state[ally.name].standing]
    return Outlook(not after.standing, losses(after), fallen)


def why_not(state: Battle, fighter: Fighter, halves: int, *, while_paralysed: bool = False) -> str:
    ahead = state.now.outlook
    if reason := must_resist(state, fighter):
        return reason
    if ahead.out:
        return "What is coming would knock you out, so it must be settled first."
    if TURN in ahead.losses and not while_paralysed:
        return paralysed(fighter) or "Taking the hit paralyses you, which leaves only Power Up."
    left = halves_left(state, fighter, ahead.losses)
    if left >= halves:
        return ""
    if FOOTING in ahead.losses:
        return "A tripped fighter has only one half action."
    return "This takes a full action, and you have half of one left." if left else "You have no action left."


def why_not_attack(state: Battle, fighter: Fighter, halves: int) -> str:
    if reason := why_not(state, fighter, halves):
        return reason
    if FOOTING in state.now.outlook.losses:
        return "A tripped fighter cannot attack."
    return "You cannot attack in a turn in which you retreat." if state.now.retreated else ""


def must_resist(state: Battle, fighter: Fighter) -> str:
    trips = state.trips_on(fighter)
    return f"Roll against {trips[0].source}'s trip first." if trips else ""


def paralysed(fighter: Fighter) -> str:
    return "You are paralysed, and can only Power Up." if fighter.loses(TURN) else ""


def end_offer(state: Battle, fighter: Fighter) -> Offer:
    lethal = state.now.outlook.out and state.hits_on(fighter)
    reason = why_not(state, fighter, 0) if lethal else must_resist(state, fighter)
    hint = "Take what is coming, and do nothing else." if hits.due(state, fighter) else "Do nothing more."
    return Offer(
        "end_turn",
        "End turn",
        _end_turn,
        why_not=reason,
        group="Finish",
        hint=hint,
        rule="turns",
        default=not reason,
    )


def _end_turn(play: Game, fighter: Fighter) -> None:
    hits.take(play, fighter)
    if fighter.standing:
        play.say(f"{fighter.name} ends the turn.")
    turns.end_turn(play)
