"""Following a list of steps: the one place where a rule set's consequences happen."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby

from pbpsite.dice.formulas.running import Run
from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.battle import effects, stored
from pbpsite.rules.battle.play import OutOfSteps
from pbpsite.rules.battle.state import Effect, Fighter
from pbpsite.rules.battle.totals import run_in
from pbpsite.rules.catalog import riders
from pbpsite.rules.numbers import show
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.names import MOST_STACKS, NATURAL, is_condition
from pbpsite.rules.rulesets.compiling.program import BRACES, PEOPLE, Program
from pbpsite.rules.rulesets.compiling.sheet_fields import ROW_NAME
from pbpsite.rules.rulesets.format.battles import Condition, Step
from pbpsite.rules.rulesets.format.characters import LARGEST
from pbpsite.rules.rulesets.playing.state import Ask, Game
from pbpsite.rules.working import NO_WORKING, Working, noted, steps

MOST_OPEN_QUESTIONS = 100


def filled_in(program: Program, context: Context, sentence: str, hidden: Callable[[set[str]], bool]) -> str:
    def value(braces: re.Match[str]) -> str:
        if formula := program.formulas.get(braces[1]):
            run = Run(context)
            number = formula.value(run)
            return "?" if hidden(run.owners) else show(number)
        word = name_key(braces[1])
        if word in PEOPLE:
            return str(getattr(context, "me" if word == "self" else word).name)
        return str(context.memory.row.get(ROW_NAME, braces[1]))

    return BRACES.sub(value, sentence)


class Doing(Context):
    """One action, answer or turn of a condition, as it is played."""

    __slots__ = ("game", "program", "untold")

    def __init__(self, program: Program, game: Game, me: Fighter, title: str = "") -> None:
        super().__init__(me, game.state.round, game)
        self.program, self.game = program, game
        self.memory.title = title
        self.untold: list[Working] = []  # sums that the next line explains

    def work(self, text: str) -> Working:
        return self._work(text)[0]

    def _work(self, text: str) -> tuple[Working, Run]:
        self.game.step(self.program.costs[text])
        run = run_in(self.game, self)
        if not self.game.is_read:
            return Working(self.program.formulas[text].value(run)), run
        worked = self.program.formulas[text].work(run)
        return Working(worked.value, worked.working, tuple(sorted(worked.owners))), run

    def whole(self, amount: Working, least: int = 0) -> int:
        return min(max(least, self.program.names.whole(amount.value)), LARGEST)

    def explained(self, working: Working = NO_WORKING) -> Working:
        untold, self.untold = self.untold, []
        return steps(*untold, working) if untold else working

    def any_hidden(self, names: set[str]) -> bool:
        return any(each.hidden and each.name in names for each in self.game.state.fighters)

    def sentence(self, words: str) -> str:
        self.game.step(cost := sum(self.program.costs.get(text, 0) for text in BRACES.findall(words)))
        # Reading a stat can spend a one-off, even where nobody sees the sentence.
        return filled_in(self.program, self, words, self.any_hidden) if cost or self.game.is_read else ""

    def follow(self, listed: Sequence[Step]) -> bool:
        """False if a step said to stop. Among steps for each target, that stops only that target's."""
        for each, run in groupby(listed, lambda step: step.each):
            if not each:
                if not all(map(self._take, run)):
                    return False
                continue
            together, everyone = list(run), self.targets
            for target in everyone:
                self.targets = [target]
                all(map(self._take, together))
            self.targets = everyone
        return True

    def _take(self, step: Step) -> bool:
        self.game.step()
        if step.when and not self._holds(step):
            return True
        if step.do == "run":
            return self.follow(self.program.shared[step.shared].steps)
        if step.do in ("say", "stop") and step.words:
            self.game.say(self.sentence(step.words), self.explained(), "miss" if step.do == "stop" else "")
        elif step.do == "roll":
            self._roll(step)
        elif step.do == "end_turn":
            self.game.state[self.me.name].actions = 0
        elif step.do != "stop" and (bearers := self._bearers(step)):
            _CONSEQUENCES[step.do](self, step, bearers)
        return step.do != "stop"

    def _holds(self, step: Step) -> bool:
        formula, run = self.program.formulas[step.when], Run(self, self.game.roll)
        self.game.step(self.program.costs[step.when])
        value = formula.value(run)
        if self.game.is_read and (run.roller.groups or (value and step.words)):
            self.untold.append(Working(value, formula.working(run, value), tuple(sorted(run.owners))))
        if run.roller.groups:
            self.game.say(f"{self.me.name} rolls for {self.memory.title}.", self.explained())
        return bool(value)

    def _bearers(self, step: Step) -> list[Fighter]:
        named = {"self": [self.me], "user": [self.user]}.get(step.on) or self.targets or [self.me]
        return [each for each in named if each.standing or (step.revives and not each.gone)]

    def _roll(self, step: Step) -> None:
        roller = {"target": self.target, "user": self.user}.get(step.on, self.me)
        self.consulted.clear()
        working, run = self._work(step.amount)
        self.memory.keep(name_key(step.name), working.value, run.owners)
        self.memory.keep(name_key(step.name) + NATURAL, run.natural, set())
        if not run.roller.groups:
            if working.text:
                self.untold.append(working.saying(f"{step.name}: {working.text}"))
            return
        total = "" if self.any_hidden(run.owners) else f" {show(working.value)}"
        self.game.say(f"{roller.name} rolls{total} for {step.name}.", self.explained(working))
        if roller.effects:
            effects.end(self.game, roller, lambda effect: self._spent_by_roll(roller, effect))

    def _spent_by_roll(self, roller: Fighter, effect: Effect) -> bool:
        condition = self.program.conditions.get(effect.kind)
        if not condition or condition.lasts != "roll":
            return False
        bears_on = {*effect.stats, condition.key} if condition.key in self.program.named else effect.stats
        return not bears_on or any((roller.name, key) in self.consulted for key in bears_on)

    def _cause(self, step: Step) -> str:
        return self.sentence(step.words) if step.words else self.memory.title

    def _damage(self, step: Step, bearers: list[Fighter]) -> None:
        game, amount = self.game, self.work(step.amount)
        entry = self.memory.entry if bearers[0] in self.targets else None
        if entry:
            self.memory.entry = None  # it rides on the first blow only
            amount = amount.times(entry.multiplier, f"×{show(entry.multiplier)}").of(self.user)
            amount = amount.plus(entry.damage, self.memory.title).equals() if entry.damage else amount
        self.memory.dealt, working = self.whole(amount), self.explained(amount)
        for bearer in bearers:
            game.landed(self.user.name, bearer.name, self.memory.dealt)
            if step.pool:
                text = f"{bearer.name} takes {self.memory.dealt} damage from {self._cause(step)}."
                game.say(text, steps(working, self._move(bearer, step.pool, -self.memory.dealt)), "hit")
                game.system.review(game, bearer)
            else:
                game.system.hurt(game, bearer, self.memory.dealt, self._cause(step), working)
        if entry:
            riders.land(game, entry.riders)

    def _heal(self, step: Step, bearers: list[Fighter]) -> None:
        amount = self.explained(self.work(step.amount))
        for bearer in bearers:
            self.game.system.heal(self.game, bearer, self.whole(amount), self._cause(step), amount, step.pool)

    def _change(self, step: Step, bearers: list[Fighter]) -> None:
        before = len(self.game.drawn)
        amount = self.work(step.amount)
        for bearer in bearers:
            self.change(bearer, step.pool, amount, rolled=len(self.game.drawn) > before)

    def change(self, bearer: Fighter, key: str, amount: Working, *, rolled: bool = False) -> None:
        rule, by = self.program.pools[key], self.whole(amount, -LARGEST)
        moved = self._move(bearer, key, by)
        if rolled or (moved.value and not rule.unseen):
            size = abs(by if bearer.hidden else int(moved.value))  # what it could take would tell of the rest
            text = f"{bearer.name} {'loses' if by < 0 else 'gains'} {show(size)} {rule.label}."
            self.game.say(text, self.explained(steps(amount, moved)), "hit" if by < 0 else "good")
        self.game.system.review(self.game, bearer)

    def _move(self, bearer: Fighter, key: str, by: int) -> Working:
        pool = bearer.pools[key]
        moved = pool.give(by) if by > 0 else -pool.take(Fraction(-by))
        text = f"{self.program.pools[key].label} {show(pool.now - moved)} → {show(pool.now)}"
        return noted("", bearer).saying(text, moved)

    def _add(self, step: Step, bearers: list[Fighter]) -> None:
        for bearer in bearers:
            self.give(bearer, self.program.conditions[step.condition])

    def give(self, bearer: Fighter, condition: Condition, turns: int | None = None) -> None:
        """`turns` takes the place of the condition's own duration."""
        effect = Effect(name=condition.label, kind=condition.key, source=self.user.name, note=condition.text)
        effect.harmful, effect.loses = condition.harmful, "turn" if condition.loses_turn else ""
        effect.stats = {
            each.stat: self.whole(self.work(each.by), -LARGEST) for each in condition.stat_changes
        }
        effect.fresh = condition.loses_turn  # a turn that has begun is not taken away
        if turns or condition.lasts == "turns":
            effect.turns, effect.fresh = turns or min(self.whole(self.work(condition.turns), 1), 99), True
        elif condition.lasts in ("bearer_turn", "user_turn"):
            effect.turns, effect.edge, effect.fresh = 1, "start", False
            effect.clock = (
                self.user.name if condition.lasts == "user_turn" and self.user is not bearer else ""
            )
        stacks = [index for index, each in enumerate(bearer.effects) if each.kind == condition.key]
        if len(stacks) >= MOST_STACKS:
            del bearer.effects[stacks[0]]
        effects.add(self.game, bearer, effect, stack=condition.stacks)

    def _end(self, step: Step, bearers: list[Fighter]) -> None:
        condition = self.program.conditions.get(step.condition)

        def named(effect: Effect) -> bool:
            return not effect.passive and (is_condition(effect, condition) if condition else effect.harmful)

        for bearer in bearers:
            effects.end(self.game, bearer, named)

    def _ask(self, step: Step, bearers: list[Fighter]) -> None:
        for bearer in bearers:
            if len(self.game.state.pending) >= MOST_OPEN_QUESTIONS:
                raise OutOfSteps
            aimed_at = [bearer] if step.on in ("usual", "target") and self.targets else self.targets
            ask = Ask(
                source=self.user.name,
                target=bearer.name,
                name=self.memory.title,
                question=step.question,
                aimed_at=[each.name for each in aimed_at],
                memory=stored.copy(self.memory),
            )
            self.game.state.add_hit(ask)


_CONSEQUENCES: dict[str, Callable[[Doing, Step, list[Fighter]], None]] = {
    "damage": Doing._damage,
    "heal": Doing._heal,
    "change": Doing._change,
    "add": Doing._add,
    "end": Doing._end,
    "ask": Doing._ask,
}
