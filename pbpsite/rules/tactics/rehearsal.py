"""Trying a command on a copy of the battle, with dice that are not the battle's and no secret choices."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from msgspec import structs

from pbpsite.dice.sources import Dice
from pbpsite.rules import engine
from pbpsite.rules.battle.play import OutOfSteps, Play, UnreadPlay
from pbpsite.rules.battle.state import AnyState, S, SecretChoice
from pbpsite.rules.battle.stored import Snapshot
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem

SAMPLES = 11  # a prime, so that each die of a command meets every part of its range once


def spread_dice(sample: int = 0) -> Dice:
    """Faces spread evenly over the samples. Every command gets the same ones, so luck favours none."""
    drawn = count()

    def roll(sides: int) -> int:
        stride = 1 + 3 * next(drawn) % (SAMPLES - 1)
        part = (SAMPLES // 2 + sample * stride) % SAMPLES
        return 1 + sides * (2 * part + 1) // (2 * SAMPLES)

    return roll


def unseen(state: S) -> S:
    """With who has chosen in secret, and not what. It shares everything else with `state`."""
    return structs.replace(
        state, choices={name: SecretChoice(by=name, label="Nothing") for name in state.choices}
    )


class Rehearsal:
    def __init__(self, system: AnySystem, state: AnyState) -> None:
        self.system, self.hits_before = system, state.hits_made
        self._snapshot = Snapshot(unseen(state))

    def why_not(self, command: Command) -> str:
        try:
            next(self.samples(command))
        except Refusal as refusal:
            return str(refusal)
        return ""

    def samples(self, command: Command, most: int = SAMPLES) -> Iterator[Play[Any]]:
        """Ways in which it may turn out, with its hits settled. Each is spoiled by the next. May refuse."""
        state = self._snapshot.restored()
        run = engine.checked(self.system, state, command)
        for sample in range(most):
            game = self._play(run, self._snapshot.restored() if sample else state, sample)
            yield game
            if not game.drawn:
                return

    def _play(self, run: Callable[[Play[Any]], None], state: AnyState, sample: int) -> Play[Any]:
        game = UnreadPlay(self.system, state, spread_dice(sample))
        try:
            run(game)
            self.system.foresee(game, [hit for hit in game.state.pending if hit.id > self.hits_before])
        except OutOfSteps as error:
            raise Refusal("It takes too many steps.") from error
        return game
