"""Passing the turn. An action only ends its turn; `move_on` then finds who is next."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import F, Fighter


def set_order(play: Play[Any], fighters: Iterable[Fighter]) -> None:
    play.state.order = [fighter.name for fighter in fighters]
    play.say(f"The turn order is {', '.join(play.state.order)}.")


def start_turn(play: Play[Any], fighter: Fighter) -> None:
    play.state.turn, play.state.turn_open = fighter.name, True
    effects.count_down(play, fighter, "start")
    play.system.turn_starts(play, fighter)


def end_turn(play: Play[Any]) -> None:
    """End the open turn, if there is one."""
    if not play.state.turn_open:
        return
    fighter = play.state[play.state.turn]
    if fighter.standing:
        play.system.turn_ends(play, fighter)
    effects.count_down(play, fighter, "end")
    fighter.turns += 1
    play.state.turn_open = False


def announce_loss(play: Play[Any], fighter: Fighter) -> bool:
    """If an effect takes this turn away, say so. Returns whether one does."""
    if effect := fighter.loses("turn"):
        play.say(f"{fighter.name} loses the turn to {effect.name}.")
    return effect is not None


def pass_over(play: Play[Any], fighter: Fighter) -> None:
    """The turn of someone who is out still times the effects that they left on others."""
    effects.count_down(play, fighter, "start")
    effects.count_down(play, fighter, "end")


def move_on(play: Play[Any]) -> None:
    """Go round the order until someone has an open turn or the battle is decided."""
    state = play.state
    while True:
        if state.turn_open and not state[state.turn].standing:
            end_turn(play)
        state.winner = play.system.winner(state)
        if state.winner is not None or state.turn_open or not _start_next(play):
            return


def _start_next(play: Play[Any]) -> bool:
    state = play.state
    play.step()
    if not any(state[name].standing for name in state.order):
        return False
    for fighter in state.after(state.turn):
        if fighter.name == state.order[0]:
            state.round += 1
        if fighter.standing:
            start_turn(play, fighter)
            break
        pass_over(play, fighter)
    return True


def ranked(fighters: Sequence[F], score: Callable[[F], Any], tie_break: Callable[[F], Hashable]) -> list[F]:
    """Highest score first. Those who tie are scored by `tie_break`, again and again until they differ.

    Both are called in the order given, so either may roll dice.
    """
    scores = {fighter.name: score(fighter) for fighter in fighters}
    order: list[F] = []
    best_first = sorted(fighters, key=lambda fighter: scores[fighter.name], reverse=True)
    for _, equals in groupby(best_first, key=lambda fighter: scores[fighter.name]):
        tied = list(equals)
        order += tied if len(tied) == 1 else ranked(tied, tie_break, tie_break)
    return order
