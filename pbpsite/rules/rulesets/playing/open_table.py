"""An action whose sums the players do: words, perhaps dice, and changes that the other player accepts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Scope, scope_of
from pbpsite.dice.notation import NotationError
from pbpsite.rules.battle import effects, stored
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.inputs.fields import Choice, Flag, Group, Number, Rows, Text, Values, fold, options
from pbpsite.rules.numbers import count, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.compiling.context import Memory
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.format.characters import Check
from pbpsite.rules.rulesets.playing.state import Ask, Battle, Change, Combatant, Game
from pbpsite.rules.rulesets.playing.steps import Doing
from pbpsite.rules.working import Working

ANCHOR = "open-table"


@dataclass(frozen=True, eq=False)
class RollField(Text):
    scope: Scope | None = None

    def read(self, raw: Any) -> str:
        text = super().read(raw)
        try:
            Formula(text or "0", self.scope or {}, strict=False).check_limits()
        except NotationError as error:
            raise Invalid.because(error.message) from error
        return text


class OpenTable:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.scope = scope_of(*program.names.own, *program.names.tables)
        self.pools = {key: pool.label for key, pool in program.pools.items()}
        self.checks = {check.key: check for check in program.ruleset.checks}

    def offer(self, state: Battle) -> Offer:
        present = [each for each in state.fighters if not each.gone]
        lasting = [effect.name for each in present for effect in each.effects if not effect.passive]
        known = ", ".join(condition.label for condition in self.program.conditions.values())
        change = {
            "fighter": Choice("Fighter", options([each.name for each in present])),
            "loses": Number("Loses", default=0),
            "gains": Number("Gains", default=0),
            "pool": Choice("Pool", self.pools, optional=True, blank_label="Whatever takes damage"),
            "condition": Text("New condition", 40, optional=True, help=known and f"Any name, or: {known}."),
            "turns": Number("For turns", 1, 99, optional=True, advanced=True),
            "ends": Choice("Condition that ends", options(lasting), optional=True, advanced=True),
        }
        labels = {key: check.label for key, check in self.checks.items()}
        fields = {
            "words": Text("What you do", 200),
            **({"check": Choice("Check", labels, optional=True)} if labels else {}),
            "roll": RollField("Dice", 200, self.scope, optional=True, help="It can name your stats."),
            "changes": Rows("Changes", Group("Change", change), most=12),
            "more": Flag("My turn goes on", help="Tick it to see the roll before you say what it changes."),
        }
        hint = "Say what you do. A change to someone else waits for their player or a GM."
        return Offer("act", "Act", self._act, fields, hint=hint, rule=ANCHOR)

    def _act(
        self,
        game: Game,
        me: Combatant,
        words: str,
        roll: str,
        changes: list[Values],
        more: bool,
        check: str | None = None,
    ) -> None:
        asked = [change for change in stored.typed(changes, list[Change]) if self.in_words([change])]
        if not game.system.vitals and any((each.loses or each.gains) and not each.pool for each in asked):
            raise Invalid.because("Choose the pool that changes.", "changes")
        me.actions -= not more
        game.say(f"{me.name}: {words}")
        if check:
            self._roll(game, me, self.program.formulas[self.checks[check].roll], self.checks[check])
        if roll:
            self._roll(game, me, Formula(roll, self.scope, strict=False))
        for name in dict.fromkeys(change.fighter for change in asked):
            theirs = [change for change in asked if change.fighter == name]
            if name == me.name:
                self._apply(game, me, theirs)
            else:
                game.say(f"{me.name} proposes that {name} {self.in_words(theirs)}.")
                game.state.add_hit(
                    Ask(source=me.name, target=name, name="change", memory=Memory(), changes=theirs)
                )

    def _roll(self, game: Game, me: Combatant, formula: Formula, check: Check | None = None) -> None:
        doing = Doing(self.program, game, me)
        worked = formula.work(Run(doing, game.roll))
        text = f"{me.name} rolls" + ("" if doing.any_hidden(worked.owners) else f" {show(worked.value)}")
        game.say(
            f"{text} for {check.label}." if check else f"{text}.",
            Working(worked.value, worked.working, tuple(worked.owners)),
        )
        for outcome in reversed(check.outcomes) if check else ():
            if not outcome.least or worked.value >= self.program.formulas[outcome.least].value(Run(doing)):
                game.say(f"{outcome.label}. {outcome.text}".strip())
                break

    def in_words(self, changes: Sequence[Change]) -> str:
        parts = []
        for change in changes:
            pool = self.pools.get(change.pool or "")
            if change.loses:
                parts.append(f"loses {change.loses} {pool}" if pool else f"takes {change.loses} damage")
            if change.gains:
                parts.append(f"gains {change.gains} {pool}" if pool else f"heals {change.gains}")
            if change.condition:
                parts.append(
                    f"is {change.condition}" + (f" for {count(change.turns, 'turn')}" if change.turns else "")
                )
            if change.ends:
                parts.append(f"is no longer {change.ends}")
        return ", ".join(parts)

    def answers(self, ask: Ask) -> Iterator[Offer]:
        hint = f"{ask.target} {self.in_words(ask.changes)}."
        yield Offer("accept", "Accept", partial(self.decide, ask.id, True), hint=hint, rule=ANCHOR)
        hint = "Nothing changes. Talk it over on the forum, or ask a GM."
        yield Offer(
            "decline", "Decline", partial(self.decide, ask.id, False), hint=hint, rule=ANCHOR, default=True
        )

    def powers(self, state: Battle) -> Iterator[Offer]:
        for ask in state.pending:
            if ask.changes:
                label, hint = (
                    f"Apply {ask.source}'s change to {ask.target}",
                    f"{ask.target} {self.in_words(ask.changes)}.",
                )
                yield Offer(
                    "apply", label, self._impose, fixed={"hit": str(ask.id)}, hint=hint, group="Pending hits"
                )

    def _impose(self, game: Game, hit: str) -> None:
        self.decide(int(hit), True, game, None)

    def decide(self, hit: int, accepted: bool, game: Game, by: Combatant | None) -> None:
        ask = next(each for each in game.state.pending if each.id == hit)
        game.state.pending.remove(ask)
        game.say(
            f"{by.name if by else 'A GM'} {'accepts' if accepted else 'declines'} {ask.source}'s change."
        )
        if accepted:
            self._apply(game, game.state[ask.source], ask.changes)

    def _apply(self, game: Game, source: Combatant, changes: Sequence[Change]) -> None:
        doing = Doing(self.program, game, source)
        for change in changes:
            bearer = game.state[change.fighter]
            if change.loses and not change.pool:
                game.system.hurt(game, bearer, change.loses, source.name)
            if change.gains and not change.pool:
                game.system.heal(game, bearer, change.gains, source.name)
            if change.pool:
                doing.change(bearer, change.pool, Working(change.gains - change.loses))
            if change.ends:
                effects.end(game, bearer, partial(_is_called, change.ends))
            if change.condition and bearer.standing:
                self._give(doing, bearer, change)

    def _give(self, doing: Doing, bearer: Combatant, change: Change) -> None:
        for condition in self.program.conditions.values():
            if fold(condition.label) == fold(change.condition):
                doing.give(bearer, condition, change.turns)
                return
        effects.add(doing.game, bearer, Effect(name=change.condition, turns=change.turns, fresh=True))


def _is_called(name: str, effect: Effect) -> bool:
    return effect.name == name and not effect.passive
