"""Two sample fighters under the draft's rules. Nothing here is stored, and no die is a signed one."""

import secrets
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec import Struct

from pbpsite.rules import engine
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice
from pbpsite.rules.joining.entrants import name_apart_from
from pbpsite.rules.offers import Offer
from pbpsite.rules.rulesets.playing.state import Battle
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.tactics import simulation
from pbpsite.rulesets.builder.draft.formulas import sample_sheet, two_samples
from pbpsite.rulesets.simulations import BATTLES

MOVES_KEPT = 20
MOST_SKIPS = 4  # to reach the other fighter's turn


class BenchMove(Struct):
    title: str
    lines: list[LogLine]


class BenchFight(Struct):
    state: Battle
    moves: list[BenchMove]  # the latest first


class BenchAttack(NamedTuple):
    label: str
    command: Command
    state: Battle


class Bench:
    """`one` and `other` are places among the samples."""

    def __init__(self, system: RuleSetSystem, one: int | None, other: int | None) -> None:
        self.system, self.samples = system, two_samples(system.ruleset.samples)
        places = range(len(self.samples))
        foes = [n for n in places if n and self.samples[n].npc and system.ruleset.order.idle_npcs]
        self.places = [one if one in places else 0, other if other in places else [*foes, 1][0]]
        self.entrants: list[Entrant] = []
        for side, place in zip("AB", self.places, strict=True):
            sample = self.samples[place or 0]
            name = name_apart_from([each.name for each in self.entrants], sample.name)
            sheet = sample_sheet(fields_of(system.Sheet), sample)
            self.entrants.append(Entrant(name=name, side=side, sheet=sheet, npc=sample.npc))
        self.key = "bench:{}:{}:{}".format(system.digest, *self.places)

    def start(self) -> BenchFight:
        """Raises `Refusal` if they cannot fight."""
        outcome = engine.start(self.system, {}, self.entrants, _roll)
        return BenchFight(outcome.state, [BenchMove(outcome.label, outcome.lines)])

    def offers(self, state: Battle) -> list[tuple[str, Offer]]:
        offered = (
            (name, each) for name in state.waiting for each in engine.offers(self.system, state, state[name])
        )
        return [(name, offer) for name, offer in offered if offer.key != engine.FORFEIT]

    def play(self, fight: BenchFight, command: Command) -> BenchFight:
        outcome = engine.play(self.system, fight.state, command, _roll)
        move = BenchMove(f"{command.by}: {outcome.label}", outcome.lines)
        return BenchFight(outcome.state, [move, *fight.moves][:MOVES_KEPT])

    def attacks(self) -> Iterator[BenchAttack]:
        """Each fighter's on their first turn, with each of their weapons or moves."""
        for entrant in self.entrants:
            state = self._at_turn_of(entrant.name)
            yield from (BenchAttack(*way, state) for way in self._ways_to_attack(state, entrant.name))

    def _at_turn_of(self, name: str) -> Battle:
        chance = Random(0)  # noqa: S311 (so that the odds do not change from one look to the next)
        state = engine.start(self.system, {}, self.entrants, lambda sides: chance.randint(1, sides)).state
        for _ in range(MOST_SKIPS):
            if state.waiting and name not in state.waiting:
                engine.skip_in_place(self.system, state, state[state.waiting[0]], lambda sides: 1)
        return state

    def _ways_to_attack(self, state: Battle, name: str) -> Iterator[tuple[str, Command]]:
        for by, offer in self.offers(state):
            if by != name or not offer.attack or offer.why_not:
                continue
            usual = {**offer.first_arguments, **offer.fixed}
            picks = [
                (f"{offer.label}: {label}", {key: option})
                for key, field in offer.fields.items()
                if type(field) is Choice
                for option, label in field.options.items()
            ]
            for label, pick in picks or [(offer.label, {})]:
                yield label, Command(name, offer.key, usual | pick)

    def simulation(self) -> simulation.Simulation:
        return simulation.of_line_up(
            self.system, {}, self.entrants, BATTLES, secrets.token_hex(8), bench=True
        )


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1
