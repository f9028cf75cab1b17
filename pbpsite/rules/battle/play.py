"""One command being played: the state that it changes, its dice and its account of what happened."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from pbpsite.dice.sources import Dice
from pbpsite.rules.battle.log import Die, LogLine, Tone
from pbpsite.rules.battle.state import Fighter, S, SecretChoice
from pbpsite.rules.numbers import Exact
from pbpsite.rules.working import NO_WORKING, Working

if TYPE_CHECKING:
    from pbpsite.rules.system import AnySystem

MOST_STEPS = 10_000


class OutOfSteps(Exception):
    """A command has used up its budget. Only the engine catches it."""


class Blow(NamedTuple):
    source: str
    target: str
    damage: Fraction


class Play(Generic[S]):
    is_read = True  # if nobody will see its lines, the rules may save time by leaving out their working
    is_exhaustive = False  # odds are trying each kind of face in turn, by its first face

    def __init__(self, system: "AnySystem", state: S, dice: Dice) -> None:
        self.system = system
        self.state = state
        self.lines: list[LogLine] = []
        self.drawn: list[Die] = []
        self.blows: list[Blow] = []
        self.chosen: list[SecretChoice] = []
        self.revealed: list[SecretChoice] = []
        self.steps = 0
        self._dice = dice
        self._told = 0
        self._stats_used: set[tuple[str, str]] = set()

    def step(self, count: int = 1) -> None:
        """Count work against the command's budget. Each die, line and turn counts as one already."""
        self.steps += count
        if self.steps > MOST_STEPS:
            raise OutOfSteps

    def renew_steps(self) -> None:
        self.steps = 0

    def roll(self, sides: int, outcome_of: Callable[[int], Hashable] | None = None) -> int:
        """Draw one die. No refusal may follow, or a refused command would be a free re-roll.

        `outcome_of` gives all that the rules take from a face, such as `lambda face: face >= 11`.
        Odds then try one face of each kind instead of all. What changes no odds may be left out of it.
        """
        self.step()
        face = self._face(sides, outcome_of)
        self.drawn.append((sides, face))
        return face

    def _face(self, sides: int, _outcome_of: Callable[[int], Hashable] | None) -> int:
        return self._dice(sides)

    def say(
        self, text: str, working: Working = NO_WORKING, tone: Tone = "", facts: dict[str, str] | None = None
    ) -> None:
        """Add a line to the log. It shows the dice drawn since the line before."""
        line = LogLine.of(text, working, tone)
        line.dice, line.facts = self.drawn[self._told :], facts or {}
        self.lines.append(line)
        self._told = len(self.drawn)
        self.step()

    def landed(self, source: str, target: str, damage: Exact) -> None:
        """Record that an attack connected, with its damage before any floor at 0 HP. Odds count these."""
        self.blows.append(Blow(source, target, Fraction(damage)))

    def stat(self, fighter: Fighter, key: str) -> int:
        self._stats_used.add((fighter.name, key))
        return fighter.stat(key)

    def spend_one_offs(self) -> None:
        for name, key in self._stats_used:
            fighter = self.state[name]
            fighter.effects = [each for each in fighter.effects if not (each.once and key in each.stats)]


class UnreadPlay(Play[S]):
    """For odds, tactics and simulations, which keep no lines."""

    is_read = False

    def say(self, *_line: Any, **_more: Any) -> None:
        self.step()
