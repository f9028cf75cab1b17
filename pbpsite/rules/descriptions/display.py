"""A system's wording for the room and the forum post. `scene` and `turn_post` decide who may see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.battle.state import F, Pool, S
from pbpsite.rules.inputs.fields import Options
from pbpsite.rules.numbers import Exact, show


@dataclass(frozen=True)
class Marker:
    name: str
    side: str
    position: int
    out: bool = False
    acting: bool = False


@dataclass(frozen=True)
class Reach:
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Stride:
    """Where the actor may walk, and the argument of their actions that takes them there."""

    argument: str
    start: int
    end: int


@dataclass(frozen=True)
class Track:
    """A battlefield that is a line, to be drawn as a picture."""

    length: int
    unit: str
    markers: Sequence[Marker]
    reaches: Sequence[Reach] = ()
    stride: Stride | None = None


@dataclass(frozen=True)
class PostParts(Generic[S, F]):
    """The parts of one turn's post. Use `block` for any fighter's numbers: it leaves out hidden ones."""

    state: S
    author: F | None
    movers: Sequence[F]  # everyone whose turn it tells, except a round of NPCs, with the author last
    log: Sequence[LogLine]
    story: Sequence[Line]  # the log, with its dice, working and permalinks
    block: Callable[[F], Sequence[Line]]
    concealed: Callable[[F], bool]
    closing: Sequence[Line]  # who is next or who won, and the link to the battle


class Display(Generic[S, F]):
    pools: Options = {"hp": "HP"}
    unseen: Sequence[str] = ()  # the pools that cards and posts leave out
    stats: Options = {}  # shown on a fighter's card, where the fighter has them

    def numbers_matter(self, state: S, fighter: F) -> bool:
        """If not, as for a passenger, their card leaves out pools, stats and notes."""
        return True

    def shown_pools(self, fighter: F) -> dict[str, Pool]:
        """One that can hold nothing, such as a wolf's mana, would only be clutter."""
        return {key: pool for key, pool in fighter.pools.items() if pool.most} or fighter.pools

    def notes(self, state: S, fighter: F) -> Sequence[str]:
        """Short facts for a fighter's card, such as "Fire 1: 4 of 5 left". Hidden with their stats."""
        return ()

    def status(self, state: S, fighter: F) -> Sequence[str]:
        """Like `notes`, but plain for all to see, such as where they stand."""
        return ()

    def board(self, state: S) -> Sequence[str]:
        """Facts about the whole battle."""
        return ()

    def sequel(self, state: S) -> str:
        """If a finished battle goes on when a GM adds fighters, what the button for that says."""
        return ""

    def prompt(self, state: S, fighter: F) -> str:
        """What an awaited fighter is being asked for."""
        return f"{fighter.name} to act."

    def incoming(self, state: S, hit: Any) -> str:
        return f"{hit.source}'s {hit.name} is incoming on {hit.target}: {show(hit.damage)}."

    def track(self, state: S, actor: F | None, at: int | None = None) -> Track | None:
        """`actor` is whose reach to draw, and `at` is a place within their stride to draw them at."""
        return None

    def report(self, state: S, fighter: F) -> dict[str, Exact]:
        """The numbers that a scenario prints and checks."""
        return {key: pool.now for key, pool in fighter.pools.items()}

    def block(self, state: S, fighter: F, effects: Sequence[str]) -> Sequence[Line]:
        """One fighter's numbers in a post."""
        shown = self.shown_pools(fighter)
        pools = [f"{self.pools[key]} {show(pool.now)}/{show(pool.most)}" for key, pool in shown.items()]
        facts = filter(None, [*pools, *effects, *self.status(state, fighter), fighter.out])
        return [[Bold(fighter.name), " " + " · ".join(facts)]]

    def post(self, draft: PostParts[S, F]) -> Sequence[Line]:
        everyone = [line for fighter in draft.state.fighters for line in draft.block(fighter)]
        return [*draft.story, [], *everyone, [], *draft.closing]
