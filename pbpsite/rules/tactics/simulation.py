"""Who would win: many battles under the real rules, with every fighter played by tactics.

A `Simulation` is plain data, so it can be stored between batches. How the work is cut into batches makes no
difference to the result. It holds what hidden fighters can do, so keep it from players.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

from msgspec import Struct

from pbpsite.dice.sources import Dice
from pbpsite.rules import engine
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.commands import Entrant
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics.choosing import USUAL, Decision, Tactics
from pbpsite.rules.tactics.plans import Playbook
from pbpsite.rules.tactics.rehearsal import unseen

MOST_BATTLES = 100_000
MOST_ROUNDS = 200
MOST_COMMANDS = 5000  # in one battle
BATCH = 500  # commands
THOROUGH_BATTLES = 3  # in which fighters try everything that they are offered
CONFIDENCE = 1.96  # standard deviations, for 95%
TOO_LONG = f"It was still going after {MOST_ROUNDS} rounds or {MOST_COMMANDS:,} commands."
NOBODY = "Nobody could act."


class Results(Struct):
    battles: int = 0
    wins: dict[str, int] = {}  # by side
    draws: int = 0
    unfinished: dict[str, int] = {}  # by reason
    rounds: int = 0  # in all the battles that ended
    commands: int = 0
    falls: dict[str, int] = {}  # by fighter: the battles that they ended out of the fight
    legal: dict[str, bool] = {}  # on a bench: each action that was offered, and whether it was ever legal

    def chance(self, side: str) -> float:
        return self.wins[side] / self.battles if self.battles else 0

    def margin(self, side: str) -> float:
        """The far end of Wilson's 95% interval, which is not 0 even when one side always wins."""
        if not self.battles:
            return 1
        share, weight = self.chance(side), CONFIDENCE**2 / self.battles
        half = sqrt(share * (1 - share) * weight + weight**2 / 4)
        return (half + abs(0.5 - share) * weight) / (1 + weight)

    @property
    def mean_rounds(self) -> float | None:
        ended = self.battles - sum(self.unfinished.values())
        return self.rounds / ended if ended else None

    @property
    def never_legal(self) -> list[str]:
        return [action for action, legal in self.legal.items() if not legal]


class Simulation(Struct, kw_only=True):
    """Make one with `of_line_up` or `of_battle`, and call `advance` until it is `done`."""

    battles: int
    seed: str
    opening: str  # a state, as JSON
    entrants: list[Entrant] = []  # if there are any, each battle starts afresh and rolls for its order
    settings: dict[str, Any] = {}
    tactics: dict[str, Tactics] = {}  # by fighter
    bench: bool = False  # look at every offer at every step, which is slower
    results: Results
    books: dict[str, Playbook] = {}

    @property
    def done(self) -> bool:
        return self.results.battles >= self.battles


def of_battle(
    state: AnyState,
    battles: int,
    seed: int | str = 0,
    tactics: Mapping[str, Tactics] | None = None,
    *,
    bench: bool = False,
) -> Simulation:
    """From where a battle stands. Whoever has chosen in secret is taken to have chosen nothing."""
    if not 1 <= battles <= MOST_BATTLES:
        raise Refusal(f"A simulation has from 1 to {MOST_BATTLES:,} battles.")
    opening, teams = unseen(state), sides.of(state)
    opening.paused = False
    falls = {name: 0 for names in teams.values() for name in names}
    return Simulation(
        battles=battles,
        seed=str(seed),
        opening=stored.dumps(opening),
        tactics=dict(tactics or {}),
        bench=bench,
        results=Results(wins=dict.fromkeys(teams, 0), falls=falls),
    )


def of_line_up(
    system: AnySystem,
    settings: dict[str, Any],
    entrants: Sequence[Entrant],
    battles: int,
    seed: int | str = 0,
    tactics: Mapping[str, Tactics] | None = None,
    *,
    bench: bool = False,
) -> Simulation:
    """Raises `Refusal` if they cannot fight."""
    start = engine.start(system, settings, entrants, seeded_dice(seed))
    simulation = of_battle(start.state, battles, seed, tactics, bench=bench)
    if start.dice:
        simulation.entrants, simulation.settings = list(entrants), settings
    return simulation


def advance(system: AnySystem, simulation: Simulation, commands: int = BATCH) -> None:
    """Play whole battles, at least one, until about this many more commands have been played."""
    results = simulation.results
    line_up = simulation.entrants and stored.dumps(
        engine.line_up(system, simulation.settings, simulation.entrants)
    )
    while commands > 0 and not simulation.done:
        chance, before = _chance(f"{simulation.seed} {results.battles}"), results.commands
        state = stored.loads(line_up or simulation.opening, system.State)
        if line_up:
            engine.begin_in_place(system, state, _dice(chance))
        _record(results, state, _Battle(system, simulation, state, chance).fight())
        commands -= 1 + results.commands - before


def seeded_dice(seed: int | str) -> Dice:
    return _dice(_chance(seed))


def _chance(seed: int | str) -> Random:
    return Random(str(seed))  # noqa: S311 (no real battle gets these dice)


def _dice(chance: Random) -> Dice:
    return lambda sides: int(chance.random() * sides) + 1


@dataclass
class _Battle:
    system: AnySystem
    simulation: Simulation
    state: AnyState
    chance: Random

    def __post_init__(self) -> None:
        self.dice, self.orders = _dice(self.chance), self.system.usual_orders(self.state.settings)

    def fight(self) -> str:
        """Returns why it did not end, if it did not."""
        state, last_round = self.state, self.state.round + MOST_ROUNDS
        for _ in range(MOST_COMMANDS):
            if state.winner is not None:
                return ""
            if state.needs_gm or state.questions:
                return engine.STALLED if state.stalled else "It needed a GM's ruling."
            if state.round > last_round:
                break
            if not any(self._play(state[name]) for name in state.waiting):
                return self._why_stuck()
            self.simulation.results.commands += 1
        return "" if state.winner is not None else TOO_LONG

    def _why_stuck(self) -> str:
        state = self.state
        offers = (each for name in state.waiting for each in engine.offers(self.system, state, state[name]))
        can_act = any(not each.why_not and each.key != engine.FORFEIT for each in offers)
        return "It needed a person to decide." if can_act else NOBODY

    def _play(self, fighter: Fighter) -> bool:
        simulation, name = self.simulation, fighter.name
        if name not in simulation.books:
            simulation.books[name] = Playbook()
        decision = Decision(
            self.system,
            self.state,
            fighter,
            simulation.tactics.get(name, USUAL),
            self.orders,
            simulation.books[name],
            self.chance,
            thorough=simulation.results.battles < THOROUGH_BATTLES,
        )
        if simulation.bench:
            _note(simulation.results.legal, decision.offers)
        for offer, args in decision.options():
            try:
                engine.play_in_place(self.system, self.state, fighter, offer, args, self.dice)
            except Refusal:
                continue
            return True
        return False


def _note(legal: dict[str, bool], offers: Iterable[Offer]) -> None:
    for offer in offers:
        legal[offer.label] = legal.get(offer.label, False) or not offer.why_not


def _record(results: Results, state: AnyState, unfinished: str) -> None:
    results.battles += 1
    for fighter in state.fighters:
        if fighter.out and fighter.name in results.falls:
            results.falls[fighter.name] += 1
    if unfinished:
        results.unfinished[unfinished] = results.unfinished.get(unfinished, 0) + 1
        return
    results.rounds += state.round
    if state.winner == DRAW:
        results.draws += 1
    elif state.winner is not None:
        results.wins[state.winner] = results.wins.get(state.winner, 0) + 1
