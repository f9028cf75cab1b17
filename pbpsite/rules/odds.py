"""The odds of an attack, from running the real rules over every face that it could roll."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from pbpsite.rules import engine, stored
from pbpsite.rules.commands import Command
from pbpsite.rules.play import Play
from pbpsite.rules.state import AnyState
from pbpsite.rules.system import AnySystem

MOST_PLAYS = 2500
SAMPLES = 500


@dataclass
class TargetOdds:
    hit: Fraction = Fraction(0)
    damage: Fraction = Fraction(0)
    knockout: Fraction = Fraction(0)


@dataclass(frozen=True)
class Odds:
    targets: dict[str, TargetOdds]
    exact: bool
    assuming: str


def odds(system: AnySystem, state: AnyState, command: Command) -> Odds:
    """Exact where the faces are few enough to try, else an estimate. Raises `Refusal` like `play`."""
    saved = stored.dumps(state)
    try:
        return Odds(_tally(state, command, _every_way(system, saved, command)), True, system.assumed_defence)
    except _TooManyWaysError:
        return Odds(_tally(state, command, _some_ways(system, saved, command)), False, system.assumed_defence)


class _TooManyWaysError(Exception):
    pass


class _Branch(Play[Any]):
    """A play whose `path` picks a kind of face for each die. Past its end, the first kind is taken."""

    def __init__(self, system: AnySystem, state: AnyState, path: list[int]) -> None:
        super().__init__(system, state, lambda _sides: 1)
        self.path = path
        self.forks: list[int] = []
        self.weight = Fraction(1)

    def _face(self, sides: int, matters: Callable[[int], Hashable] | None) -> int:
        if sides > MOST_PLAYS:
            raise _TooManyWaysError
        kinds: dict[Hashable, list[int]] = defaultdict(list)
        for face in range(1, sides + 1):
            kinds[matters(face) if matters else face].append(face)
        if len(self.path) == len(self.forks):
            self.path.append(0)
        faces = list(kinds.values())[self.path[len(self.forks)]]
        self.forks.append(len(kinds))
        self.weight *= Fraction(len(faces), sides)
        return faces[0]


def _every_way(system: AnySystem, saved: str, command: Command) -> Iterator[tuple[Play[Any], Fraction]]:
    path: list[int] = []
    for _ in range(MOST_PLAYS):
        branch = _Branch(system, stored.loads(saved, system.State), path)
        _run(branch, command)
        if prod(branch.forks) > 4 * MOST_PLAYS:
            break
        yield branch, branch.weight
        while path and path[-1] + 1 == branch.forks[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
    raise _TooManyWaysError


def _some_ways(system: AnySystem, saved: str, command: Command) -> Iterator[tuple[Play[Any], Fraction]]:
    chance = random.Random(0)  # noqa: S311 (seeded, so that the same question gets the same estimate)
    for _ in range(SAMPLES):
        game = Play(system, stored.loads(saved, system.State), lambda sides: chance.randint(1, sides))
        _run(game, command)
        yield game, Fraction(1, SAMPLES)


def _run(game: Play[Any], command: Command) -> None:
    hits_before = game.state.hits_made
    engine.perform(game, command)
    game.system.foresee(game, [hit for hit in game.state.pending if hit.id > hits_before])


def _tally(
    state: AnyState, command: Command, ways: Iterator[tuple[Play[Any], Fraction]]
) -> dict[str, TargetOdds]:
    enemies = {fighter.name for fighter in state.enemies(state[command.by or ""])}
    totals = {name: TargetOdds() for name in command.args.get("targets", ()) if name in enemies}
    for game, weight in ways:
        damage: dict[str, Fraction] = defaultdict(Fraction)
        for blow in game.blows:
            if blow.source == command.by and blow.target in enemies:
                damage[blow.target] += blow.damage
        for name, amount in damage.items():
            total = totals.setdefault(name, TargetOdds())
            total.hit += weight
            total.damage += weight * amount
            total.knockout += weight * (not game.state[name].standing)
    return totals
