"""The odds of an attack, from running the real rules over every face that it could roll."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, NamedTuple

from msgspec import structs

from pbpsite.dice.sources import Dice
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.play import Blow, OutOfSteps, Play, UnreadPlay
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.battle.stored import Snapshot
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem

MOST_PLAYS = 2500
MOST_FACES = 10_000  # of one die
SAMPLES = 240  # which the usual dice divide
STEPS_A_PLAY = 100
# A play takes longer the larger the state, so work is counted in bytes: a vast battle gets fewer plays.
SMALLEST_PLAY = 25_000
MOST_WORK = MOST_PLAYS * SMALLEST_PLAY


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
    work: int


def odds(system: AnySystem, state: AnyState, command: Command) -> Odds:
    """Exact where the faces are few enough to try, else an estimate. Raises `Refusal` like `play`."""
    trial = _Trial(system, state, command)
    try:
        try:
            targets, exact = _tally(state, command, trial.every_way()), True
        except _TooManyWaysError:
            targets, exact = _tally(state, command, trial.some_ways()), False
    except OutOfSteps as error:
        raise Refusal("This takes too many steps to give odds for.") from error
    return Odds(targets, exact, system.assumed_defence, trial.plays * trial.cost)


class _TooManyWaysError(Exception):
    pass


class _Way(NamedTuple):
    """One way in which an attack can end."""

    state: AnyState
    blows: list[Blow]
    chance: Fraction


@dataclass(slots=True)
class _Fork:
    """One die: its faces, sorted into the kinds that the rules tell apart, and the kind being tried."""

    sides: int
    kinds: list[list[int]]
    tried: int = 0


class _Branch(UnreadPlay[Any]):
    """A play whose dice follow `path`. Past its end, it grows by the first kind of face."""

    is_exhaustive = True

    def __init__(self, system: AnySystem, state: AnyState, path: list[_Fork]) -> None:
        super().__init__(system, state, lambda _sides: 1)
        self.path = path

    def _face(self, sides: int, outcome_of: Callable[[int], Hashable] | None) -> int:
        if sides > MOST_FACES:
            raise _TooManyWaysError
        if len(self.path) == len(self.drawn):
            kinds: dict[Hashable, list[int]] = defaultdict(list)
            for face in range(1, sides + 1):
                kinds[outcome_of(face) if outcome_of else face].append(face)
            if len(kinds) > MOST_PLAYS:
                raise _TooManyWaysError
            self.path.append(_Fork(sides, list(kinds.values())))
        fork = self.path[len(self.drawn)]
        return fork.kinds[fork.tried][0]


class _Decks:
    """Dice whose faces come up evenly over the samples, so that fewer give as good an estimate."""

    def __init__(self, samples: int) -> None:
        self.samples, self.chance = samples, Random(0)  # noqa: S311 (one question always gets one estimate)
        self.decks: dict[tuple[int, int], list[int]] = {}

    def dice(self) -> Dice:
        """For one sample. Its second d6, say, comes from the deck of every sample's second d6."""
        drawn: Counter[int] = Counter()

        def roll(sides: int) -> int:
            drawn[sides] += 1
            if (deck := self.decks.get((sides, drawn[sides]))) is None:
                deck = self.decks[sides, drawn[sides]] = self.chance.sample(range(self.samples), self.samples)
            return 1 + (deck.pop() * sides + int(self.chance.random() * sides)) // self.samples

        return roll


class _Trial:
    def __init__(self, system: AnySystem, state: AnyState, command: Command) -> None:
        state = structs.replace(state, choices={})  # or the odds would tell of them
        self.system, self.hits_before, self.saved = system, state.hits_made, Snapshot(state)
        self.attack = engine.checked(system, self.saved.restored(), command)
        self.cost = max(len(stored.dumps(state)), SMALLEST_PLAY)
        self.most_plays = MOST_WORK // self.cost
        self.plays = 0
        self.longest = 1  # the most that one play has counted as

    def every_way(self) -> Iterator[_Way]:
        """Each way of making the attack is played once, however many ways there are to answer it."""
        for attack in self._branches(self.saved.restored(), self.saved, self.attack):
            for answer in self._answers(attack):
                path = attack.path + answer.path
                self._count(attack.steps + answer.steps)
                if self.plays > self.most_plays or prod(len(fork.kinds) for fork in path) > 4 * MOST_PLAYS:
                    raise _TooManyWaysError
                faces = prod(len(fork.kinds[fork.tried]) for fork in path)
                chance = Fraction(faces, prod(fork.sides for fork in path))
                yield _Way(answer.state, attack.blows + answer.blows, chance)

    def some_ways(self) -> Iterator[_Way]:
        samples = max(1, min(SAMPLES, self.most_plays // self.longest))
        decks = _Decks(samples)
        for _ in range(samples):
            game = UnreadPlay(self.system, self.saved.restored(), decks.dice())
            self.attack(game)
            self._answer(game)
            self._count(game.steps)
            yield _Way(game.state, game.blows, Fraction(1, samples))

    def _count(self, steps: int) -> None:
        """A rule set can make one attack very long, so such a play counts as several."""
        plays = 1 + steps // STEPS_A_PLAY
        self.plays, self.longest = self.plays + plays, max(self.longest, plays)

    def _answers(self, attack: _Branch) -> Iterable[_Branch]:
        if attack.state.hits_made == self.hits_before:
            return [_Branch(self.system, attack.state, [])]
        return self._branches(attack.state, Snapshot(attack.state, self.saved), self._answer)

    def _branches(
        self, state: AnyState, saved: Snapshot[Any], run: Callable[[Play[Any]], None]
    ) -> Iterator[_Branch]:
        """`state` is used up by the first of them, and `saved` is a copy of it."""
        path: list[_Fork] = []
        while True:
            branch = _Branch(self.system, state, path)
            run(branch)
            yield branch
            while path and path[-1].tried + 1 == len(path[-1].kinds):
                path.pop()
            if not path:
                return
            path[-1].tried += 1
            state = saved.restored()

    def _answer(self, game: Play[Any]) -> None:
        self.system.foresee(game, [hit for hit in game.state.pending if hit.id > self.hits_before])


def _tally(state: AnyState, command: Command, ways: Iterator[_Way]) -> dict[str, TargetOdds]:
    enemies = {fighter.name for fighter in state.enemies(state[command.by or ""])}
    totals = {name: TargetOdds() for name in command.args.get("targets", ()) if name in enemies}
    for way in ways:
        damage: dict[str, Fraction] = defaultdict(Fraction)
        for blow in way.blows:
            if blow.source == command.by and blow.target in enemies:
                damage[blow.target] += blow.damage
        for name, amount in damage.items():
            total = totals.setdefault(name, TargetOdds())
            total.hit += way.chance
            total.damage += way.chance * amount
            if not way.state[name].standing:
                total.knockout += way.chance
    return totals
