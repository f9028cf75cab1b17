"""Ways to fill in an offer, and what each is worth, found by trying them under the real rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from msgspec import Struct

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Group, Rows, Several, Values
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics.rehearsal import SAMPLES, Rehearsal

MOST_WAYS = 12  # of filling in one offer, and of the steps that one can repeat


class Plan(Struct):
    """An offer with every choice made but its targets."""

    do: str
    args: Values
    worth: dict[str, float] = {}  # the mean damage or healing, for each target that it was tried on
    spends: dict[str, float] = {}  # of the system's `reserves`
    most: int = 1  # targets
    splash: float = 0  # the mean damage to each target after the first

    def exhausts(self, system: AnySystem, fighter: Fighter) -> bool:
        return any(
            float(fighter.pools[key].now) - by < system.reserves[key] for key, by in self.spends.items()
        )

    def worth_on(self, target: str, enemies: int = 1) -> float:
        """Someone whom it was never tried on is taken to be like the first whom it was."""
        own = self.worth[target] if target in self.worth else next(iter(self.worth.values()))
        return own + self.splash * (min(self.most, enemies) - 1) if self.splash else own


class Playbook(Struct):
    """What one fighter has found out."""

    attacks: list[Plan] = []
    heals: list[Plan] = []
    answers: dict[str, Command | None] = {}  # by what was on offer
    tried: dict[str, bool] = {}


def health(system: AnySystem, fighter: Fighter) -> tuple[float, float]:
    """What damage can still take, and the most that there could be."""
    now = most = 0.0
    for key in system.vitals:
        if pool := fighter.pools.get(key):
            now += pool.now.numerator / pool.now.denominator
            most += pool.most.numerator / pool.most.denominator
    return now, most


def aimed(offer: Offer, args: Values, targets: Sequence[str]) -> Values | None:
    """Arguments that aim at the first of `targets` and as many more as fit, if that can be done."""
    aim = offer.fields.get("targets")
    if not isinstance(aim, Several):
        return {**offer.suggested, **args}
    if targets[0] not in aim.options:
        return None
    chosen = targets[:1] if aim.most == 1 else [name for name in targets if name in aim.options][: aim.most]
    return {**offer.suggested, **args, "targets": chosen}


class Study:
    """Adds to a playbook what the offers of one moment would do to the first of `targets`."""

    def __init__(self, stage: Rehearsal, fighter: Fighter, targets: Sequence[Fighter]) -> None:
        self.stage, self.by, self.target = stage, fighter.name, targets[0]
        self.names, self.pools = [each.name for each in targets], fighter.pools

    def learn(self, book: Playbook, offer: Offer) -> None:
        for way in islice(_ways(offer), MOST_WAYS):
            tag = f"{offer.id} {way} {self.target.name}"
            if tag in book.tried:
                continue
            try:
                self._learn(book.attacks if offer.attack else book.heals, offer, self._with_steps(offer, way))
            except Refusal:
                continue  # it may be allowed at another moment
            book.tried[tag] = True

    def _learn(self, plans: list[Plan], offer: Offer, way: Values) -> None:
        command = self._command(offer, way)
        worth, splash = self._worth(offer, command)
        if not (offer.attack or worth > 0):
            return
        args = way | dict(offer.fixed)
        plan = next((each for each in plans if (each.do, each.args) == (offer.key, args)), None)
        if plan is None:
            plans.append(plan := Plan(offer.key, args, spends=self._spending(command)))
        plan.worth[self.target.name] = worth
        if (struck := len(command.args.get("targets", self.names))) > plan.most:
            plan.most, plan.splash = struck, splash / (struck - 1)

    def _spending(self, command: Command) -> dict[str, float]:
        kept = [key for key in self.stage.system.reserves if key in self.pools]
        after = next(self.stage.samples(command)).state[self.by].pools if kept else {}
        return {key: float(spent) for key in kept if (spent := self.pools[key].now - after[key].now) > 0}

    def _command(self, offer: Offer, way: Values) -> Command:
        args = aimed(offer, way, self.names)
        if args is None:
            raise Refusal("It cannot be aimed at them.")
        return Command(self.by, offer.key, args | dict(offer.fixed))

    def _worth(self, offer: Offer, command: Command, samples: int = SAMPLES) -> tuple[float, float]:
        measure = self._damage if offer.attack else self._healing
        results = [measure(game) for game in self.stage.samples(command, samples)]
        main, rest = (sum(column) / len(results) for column in zip(*results, strict=True))
        return main, rest

    def _damage(self, game: Play[Any]) -> tuple[float, float]:
        blows = [blow for blow in game.blows if blow.source == self.by and blow.target in self.names]
        main = sum(float(blow.damage) for blow in blows if blow.target == self.target.name)
        return main, sum(float(blow.damage) for blow in blows) - main

    def _healing(self, game: Play[Any]) -> tuple[float, float]:
        before, after = (health(game.system, each)[0] for each in (self.target, game.state[self.target.name]))
        return after - before, 0

    def _with_steps(self, offer: Offer, way: Values) -> Values:
        """For a chain such as a combo: the one step that does most when repeated as often as allowed."""
        for key, field in offer.fields.items():
            if isinstance(field, Rows) and field.steps and isinstance(field.item, Group) and offer.attack:
                step = next(iter(field.item.fields.values()))
                names = list(step.options)[:MOST_WAYS] if isinstance(step, Choice) else []
                chains = [way, *(self._longest(offer, way, key, name, field.most) for name in names)]
                way = max(chains, key=lambda each: sum(self._worth(offer, self._command(offer, each), 1)))
        return way

    def _longest(self, offer: Offer, way: Values, key: str, step: str, most: int) -> Values:
        times = 0
        while times < most:
            more = (times + most + 1) // 2
            if self.stage.why_not(self._command(offer, way | {key: [step] * more})):
                most = more - 1
            else:
                times = more
        return way | {key: [step] * times} if times else way


def _ways(offer: Offer) -> Iterator[Values]:
    """As a form opens, and then with each other option of each choice."""
    choices = {
        key: field
        for key, field in offer.fields.items()
        if isinstance(field, Choice) and not isinstance(field, Several)
    }
    usual = {
        key: next(iter(field.options), None)
        for key, field in choices.items()
        if not field.optional and key not in offer.suggested
    }
    yield usual
    for key, field in choices.items():
        yield from (usual | {key: option} for option in field.options if option != usual.get(key))


def best_answer(system: AnySystem, state: AnyState, fighter: Fighter, offers: Sequence[Offer]) -> Offer:
    """Of answers that need no arguments, the one that leaves the fighter's side furthest ahead in health."""
    if len(offers) == 1:
        return offers[0]
    stage = Rehearsal(system, state)

    def lead(game: Play[Any]) -> float:
        everyone = game.state.fighters
        return sum(health(system, each)[0] * (1 if each.side == fighter.side else -1) for each in everyone)

    return max(offers, key=lambda offer: fmean(map(lead, stage.samples(Command(fighter.name, offer.key)))))
