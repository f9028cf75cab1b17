"""Changing who acts, and whether anyone does."""

from collections.abc import Iterator
from typing import Any

from pbpsite.rules.battle import sides
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.inputs.fields import Choice, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem

GROUP = "The battle"


def powers(system: AnySystem, state: AnyState) -> Iterator[Offer]:
    if not state.over:
        yield from _during_play(state)
    if not system.has_ended(state):
        results = {side: sides.won_by(state, side) for side in sides.of(state)} | {DRAW: "A draw"}
        result = Choice("Result", results, default=state.winner if state.over else None)
        yield Offer("end", "End with a result", _end, {"winner": result}, group=GROUP)


def _during_play(state: AnyState) -> Iterator[Offer]:
    if state.stalled:
        hint = "The rules take over again from how things stand."
        yield Offer("carry_on", "Carry on", _carry_on, group=GROUP, hint=hint, urgent=True)
    if state.paused:
        yield Offer("resume", "Resume", _toggle_pause, group=GROUP)
    else:
        yield Offer("pause", "Pause", _toggle_pause, group=GROUP, hint="Nobody acts, and no deadline runs.")
    present = [name for name in state.order if not state[name].gone]
    order = Several("New order", options(present), least=len(present), ordered=True, default=present)
    yield Offer("reorder", "Change the turn order", _reorder, {"order": order}, group=GROUP)


def powers_over(system: AnySystem, state: AnyState, fighter: Fighter) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    if fighter.name in state.waiting:  # even someone who has left can be asked about their fate
        yield Offer("skip", "Skip", _skip, fixed=fixed, hint="They give up what they are being asked for.")
    if not (state.over or fighter.gone):
        yield Offer("remove", "Remove from the battle", _remove, fixed=fixed)
    if state.winner is None and not (fighter.gone or fighter.owner):
        teams = sides.of(state)
        others = {side: f"{sides.title(side)}, with {sides.some_of(names)}" for side, names in teams.items()}
        if len(teams[fighter.side]) > 1:
            others[sides.unused(teams)] = "A side of their own"
        del others[fighter.side]
        hint = "They keep their pools and effects. If that leaves one side standing, it wins."
        yield Offer(
            "change_side",
            "Change sides",
            _change_side,
            {"side": Choice("New side", others)},
            fixed=fixed,
            hint=hint,
            why_not=system.why_sides_are_fixed(state),
        )


def _carry_on(play: Play[Any]) -> None:
    play.state.stalled, play.state.needs_gm = False, ""
    play.say("The battle carries on.")
    for fighter in play.state.standing():  # the rules may have stopped between a blow and its result
        play.system.review(play, fighter)


def _toggle_pause(play: Play[Any]) -> None:
    play.state.paused = not play.state.paused
    play.say("The battle is paused." if play.state.paused else "The battle resumes.")


def _reorder(play: Play[Any], order: list[str]) -> None:
    """Those who have gone keep their places, since their turns may still time an effect."""
    state, names = play.state, iter(order)
    changed = [name if state[name].gone else next(names) for name in state.order]
    if changed == state.order:
        raise Invalid.because("That is the order as it stands.", "order")
    state.order = changed
    play.say(f"The turn order is now {', '.join(order)}.")


def _end(play: Play[Any], winner: str) -> None:
    state = play.state
    state.winner, state.called, state.paused, state.pending = winner, True, False, []
    play.say("The battle is brought to an end.")


def _skip(play: Play[Any], fighter: str) -> None:
    play.say(f"{fighter} is skipped.")
    if play.state.questions:
        question = play.state.questions.pop(0)
        play.say(f"{question.by}'s {question.ability} is left without a result.")
    else:
        play.system.skip(play, play.state[fighter])


def _change_side(play: Play[Any], fighter: str, side: str) -> None:
    play.say(f"{fighter} goes over to {sides.title(side)}.")
    play.system.change_side(play, play.state[fighter], side)


def _remove(play: Play[Any], fighter: str) -> None:
    play.system.put_out(play, play.state[fighter], "removed", gone=True)
