"""Tactics: a legal and sensible command for any awaited fighter, under any system."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, NamedTuple

from msgspec import Struct

from pbpsite.rules import engine
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Choice, Number, Text, Values, fold
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import AnySystem, NoOrders
from pbpsite.rules.tactics.plans import Plan, Playbook, Study, aimed, health
from pbpsite.rules.tactics.rehearsal import Rehearsal

TARGETS = {
    "weakest": "Whoever is closest to falling",
    "strongest": "Whoever is furthest from falling",
    "random": "Anyone, at random",
}
PREFERENCES = {"damage": "The attack that does most", "variety": "Any attack, at random"}


class Tactics(Struct, frozen=True):
    target: Annotated[str, Choice("Whom to attack", TARGETS)] = "weakest"
    prefer: Annotated[str, Choice("What to prefer", PREFERENCES)] = "damage"
    favourite: Annotated[
        str, Text("Favourite action", help="Its name. It is used whenever it can be.", advanced=True)
    ] = ""
    heal_at: Annotated[
        int, Number("Heal at this % of health", 0, 99, help="Themselves or an ally. 0 never heals.")
    ] = 25
    flee_at: Annotated[
        int, Number("Give up at this % of health", 0, 99, help="Only an NPC does. 0 fights to the end.")
    ] = 0


USUAL = Tactics()


class NeedsPerson(NamedTuple):
    """A person must decide."""

    reason: str


def choose(
    system: AnySystem,
    state: AnyState,
    name: str,
    tactics: Tactics = USUAL,
    seed: int | str = 0,
    focus: str = "",
    orders: Any = None,
) -> Command | NeedsPerson:
    """The fighter's next command. The same state and seed give the same one.

    `focus` is an enemy to attack before any other, and `orders` replace the usual standing orders.
    """
    if reason := _held_up(state, name):
        return NeedsPerson(reason)
    fighter = state[name]
    chance = Random(f"{seed} {name} {fighter.turns}")  # noqa: S311 (it picks among choices, and rolls no die)
    orders = system.usual_orders(state.settings) if orders is None else orders
    decision = Decision(
        system, state, fighter, tactics, orders, Playbook(), chance, thorough=True, focus=focus
    )
    for offer, args in decision.options():
        command = Command(name, offer.key, {**args, **offer.fixed})
        if not decision.stage.why_not(command):
            return command
    return NeedsPerson(f"Tactics cannot decide this for {name}.")


def _held_up(state: AnyState, name: str) -> str:
    if state.paused:
        return "The battle is paused."
    if state.needs_gm:
        return "The battle is waiting for a GM."
    if state.questions:
        return f"Someone must settle what {state.questions[0].ability} does."
    return "" if name in state.waiting else f"It is not {name}'s move."


Option = tuple[Offer, Values]


class Decision:
    """One fighter's options at one moment, best first. The rules may yet refuse any of them.

    Unless it is `thorough`, it looks at every offer only when nothing in the playbook will do.
    """

    def __init__(
        self,
        system: AnySystem,
        state: AnyState,
        fighter: Fighter,
        tactics: Tactics,
        orders: Any,
        book: Playbook,
        chance: Random,
        *,
        thorough: bool,
        focus: str = "",
    ) -> None:
        self.focus = focus
        self.system, self.state, self.fighter, self.tactics = system, state, fighter, tactics
        self.orders, self.book, self.chance, self.thorough = orders, book, chance, thorough

    @cached_property
    def offers(self) -> list[Offer]:
        offers = engine.offers(self.system, self.state, self.fighter)
        return [offer for offer in offers if offer.key != engine.FORFEIT]

    @cached_property
    def stage(self) -> Rehearsal:
        return Rehearsal(self.system, self.state)

    def options(self) -> Iterator[Option]:
        system, state, fighter = self.system, self.state, self.fighter
        answer = self._answer()
        if answer and (offer := self._offered(answer.do, answer.args)):
            yield offer, answer.args
        if system.may_move(state, fighter):
            yield from self._moves()
        elif system.Orders is NoOrders:  # otherwise, what orders leave open is for a person
            yield from ((offer, {}) for offer in self._legal() if offer.default)

    def _answer(self) -> Command | None:
        system, state, fighter = self.system, self.state, self.fighter
        if not (system.weighs_answers and state.hits_on(fighter)):
            return system.standing_answer(state, fighter, self.orders)
        asked = " ".join(f"{offer.rule}:{offer.id}" for offer in self._legal())
        if self.thorough or asked not in self.book.answers:
            self.book.answers[asked] = system.standing_answer(state, fighter, self.orders)
        return self.book.answers[asked]

    def _moves(self) -> Iterator[Option]:
        tactics = self.tactics
        if tactics.flee_at and self.fighter.npc and self._share(self.fighter) <= tactics.flee_at:
            yield from filter(None, [self._option(Plan(engine.FORFEIT, {}), [])])
        if tactics.heal_at and (self.thorough or self.book.heals):
            yield from self._heals(tactics.heal_at)
        enemies = self._enemies()
        if tactics.favourite:
            yield from self._favourite([each.name for each in enemies])
        yield from self._attacks(enemies)
        if not self.thorough:
            self.thorough = True
            yield from self._attacks(enemies)
        # Where the rules know of no attack, the players say what an action does.
        if any(offer.attack for offer in self.offers):
            yield from ((offer, offer.first_arguments) for offer in self._legal() if offer.closes_in)
            yield from self._heals(99)
            yield from ((offer, {}) for offer in self._legal() if offer.default)

    def _legal(self) -> list[Offer]:
        return [offer for offer in self.offers if not (offer.why_not or offer.personal)]

    def _offered(self, key: str, args: Values) -> Offer | None:
        offer = engine.offer_for(self.system, self.state, self.fighter, key, args)
        return offer if offer and not offer.why_not else None

    def _share(self, fighter: Fighter) -> float:
        now, most = health(self.system, fighter)
        return 100 * now / most if most else 100

    def _enemies(self) -> list[Fighter]:
        enemies = self.state.enemies(self.fighter)
        if self.tactics.target == "random":
            self.chance.shuffle(enemies)
        elif len(enemies) > 1:
            enemies.sort(key=self._priority)
        return sorted(enemies, key=lambda enemy: enemy.name != self.focus) if self.focus else enemies

    def _priority(self, enemy: Fighter) -> tuple[bool, bool, float]:
        """Last come summons, and those whom the hits already on their way would fell."""
        left = health(self.system, enemy)[0]
        for hit in self.state.pending:
            if hit.target == enemy.name:
                left -= float(hit.damage)
        return left <= 0, bool(enemy.owner), left if self.tactics.target == "weakest" else -left

    def _study(self, targets: Sequence[Fighter], *, attacks: bool) -> None:
        study = Study(self.stage, self.fighter, targets)
        for offer in self._legal():
            if offer.attack == attacks:
                study.learn(self.book, offer)

    def _attacks(self, enemies: list[Fighter]) -> Iterator[Option]:
        """An attack that seems to do nothing, or would eat into a reserve, is a last resort."""
        futile: list[tuple[Plan, list[str]]] = []
        for place, enemy in enumerate(enemies):
            targets = enemies[place:] + enemies[:place]
            if self.thorough:
                self._study(targets, attacks=True)
            names = [each.name for each in targets]
            ranked = [
                (-plan.worth_on(enemy.name, len(names)), at) for at, plan in enumerate(self.book.attacks)
            ]
            if self.tactics.prefer == "variety":
                self.chance.shuffle(ranked)
            else:
                ranked.sort()
            for worth, at in ranked:
                plan = self.book.attacks[at]
                if not worth or (plan.spends and plan.exhausts(self.system, self.fighter)):
                    futile.append((plan, names))
                elif option := self._option(plan, names):
                    yield option
        yield from filter(None, (self._option(plan, names) for plan, names in futile))

    def _heals(self, share: int) -> Iterator[Option]:
        hurt = [each for each in self.state.team(self.fighter) if self._share(each) <= share]
        for ally in sorted(hurt, key=self._share):
            if self.thorough:
                self._study([ally], attacks=False)
            for plan in sorted(self.book.heals, key=lambda plan: -plan.worth_on(ally.name)):
                option = self._option(plan, [ally.name])
                if option and (ally.name in plan.worth or "targets" in option[1]):
                    yield option

    def _favourite(self, enemies: list[str]) -> Iterator[Option]:
        """It may name an offer, or an option of one such as a weapon."""
        wanted = fold(self.tactics.favourite)
        for offer in self._legal():
            ways: list[Values] = [{}] if wanted in (fold(offer.label), fold(offer.key)) else []
            for key, field in offer.fields.items():
                if key != "targets" and isinstance(field, Choice):
                    ways += [{key: each} for each, label in field.options.items() if fold(label) == wanted]
            for way in ways:
                for targets in (*(enemies[at:] for at in range(len(enemies))), [self.fighter.name]):
                    if (args := aimed(offer, offer.first_arguments | way, targets)) is not None:
                        yield offer, args

    def _option(self, plan: Plan, targets: list[str]) -> Option | None:
        offer = self._offered(plan.do, plan.args)
        args = aimed(offer, plan.args, targets) if offer else None
        return (offer, args) if offer and args is not None else None
