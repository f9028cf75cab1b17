"""A rule set's actions and answers: when each is offered, and playing it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pbpsite.dice.formulas.running import Run
from pbpsite.rules.abilities import Cost
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.inputs.fields import Choice, Field, Several
from pbpsite.rules.numbers import count, show
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.compiling.sheet_fields import ROW_NAME
from pbpsite.rules.rulesets.format.battles import Action, Answer
from pbpsite.rules.rulesets.format.fields import key_from
from pbpsite.rules.rulesets.playing.state import Ask, Battle, Combatant, Game
from pbpsite.rules.rulesets.playing.steps import Doing
from pbpsite.rules.working import Working

Row = dict[str, Any]
_MAY_AIM_AT: dict[str, Callable[[Fighter, Fighter], bool]] = {
    "enemy": lambda me, other: other.side != me.side,
    "ally": lambda me, other: other.side == me.side,
    "other_ally": lambda me, other: other.side == me.side and other is not me,
    "other_player": lambda me, other: not other.npc and other is not me,
    "anyone": lambda _me, _other: True,
}


class Actions:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.secret = program.ruleset.order.kind == "secret"
        self.arguments = {key: key_from(field.row) for key, field in program.fields.items() if field.row}

    # What may be done

    def offers(self, state: Battle, fighter: Combatant) -> Iterator[Offer]:
        has_default = False
        for action in self.program.ruleset.actions:
            offer = self.offer(state, fighter, action)
            has_default |= offer.default
            yield offer
        if not (has_default and self.secret):
            hint = "Give up what is left of your turn."
            yield Offer(
                "pass", "Pass", give_up, hint=hint, rule="order", default=not has_default, secret=self.secret
            )

    def offer(self, state: Battle, fighter: Combatant, action: Action) -> Offer:
        fields: dict[str, Field] = {}
        context, cost = Context(fighter, state.round), ""
        if action.picks:
            row, why_not = self.row_field(context, action)
            fields[self.arguments[action.picks]] = row
        else:
            why_not, cost = self.why_not(context, action), self.price(context, action)
        if action.takes > fighter.actions and not self.secret:
            why_not = f"It takes {count(action.takes, 'action')}, and {fighter.actions} is left."
        if action.targets != "none":
            fields["targets"] = aim = _aim(state, fighter, action)
            why_not = why_not or ("" if aim.options else "There is nobody to aim it at.")
        return Offer(
            action.key,
            action.label,
            partial(self.play, action),
            fields,
            why_not=why_not,
            cost=cost,
            hint=action.hint,
            rule=f"action-{action.key}",
            default=action.default and not why_not,
            attack=action.key in self.program.attacks,
            secret=self.secret,
        )

    def row_field(self, context: Context, action: Action) -> tuple[Choice, str]:
        """The choice of a row, and why none can be chosen."""
        field = self.program.fields[action.picks]
        open_, barred, details = {}, {}, {}
        for row in context.me.sheet[action.picks]:
            name, context.memory.picked, context.memory.row = row[ROW_NAME], action.picks, row
            if why_not := self.why_not(context, action):
                barred[name] = why_not
            else:
                open_[name], details[name] = name, self.price(context, action)
        first = next(iter(open_), None)
        only = first if len(open_) == 1 else None
        label = field.row.capitalize()
        choice = Choice(label, open_, barred=barred, details=details, default=only, suggested=first)
        return choice, "" if open_ else next(iter(barred.values()), f"{context.me.name} has no {field.row}.")

    def why_not(self, context: Context, answer: Answer) -> str:
        me = context.me
        if isinstance(answer, Action) and (answer.uses or answer.cooldown):
            title = counted_as(answer, context.memory.row)
            if self.uses_left(context, answer) == 0:
                return f"{me.name} has no uses of {title} left."
            if turns := me.turns_until(title):
                return f"{title} is ready in {count(turns, 'turn')}."
        if answer.requires and not (needed := self.program.formulas[answer.requires]).value(Run(context)):
            return answer.otherwise or f"{answer.label} needs {needed}."
        for cost in self.costs(context, answer):
            if (left := me.pools[cost.resource].now) < cost.amount:
                label = self.program.pools[cost.resource].label
                return f"It costs {cost.amount} {label}, and {show(left)} is left."
        return ""

    def _number(self, context: Context, text: str) -> int:
        return max(0, self.program.names.whole(self.program.formulas[text].value(Run(context))))

    def costs(self, context: Context, answer: Answer) -> list[Cost]:
        return [Cost(cost.pool, self._number(context, cost.amount)) for cost in answer.costs]

    def uses_left(self, context: Context, action: Action) -> int | None:
        if not action.uses:
            return None
        used = context.me.used.get(counted_as(action, context.memory.row), 0)
        return max(0, self._number(context, action.uses) - used)

    def price(self, context: Context, answer: Answer) -> str:
        parts = [
            f"{each.amount} {self.program.pools[each.resource].label}" for each in self.costs(context, answer)
        ]
        if isinstance(answer, Action):
            parts += [count(answer.takes, "action")] * (answer.takes != 1)
            parts += [f"{self.uses_left(context, answer)} left"] if answer.uses else []
        return ", ".join(parts)

    # Doing it

    def begun(self, game: Game, fighter: Fighter, action: Action, arguments: dict[str, Any]) -> Doing:
        doing = Doing(self.program, game, fighter, action.label)
        doing.targets = [game.state[name] for name in arguments.get("targets", ())]
        if action.picks:
            name = arguments[self.arguments[action.picks]]
            row = next(row for row in fighter.sheet[action.picks] if row[ROW_NAME] == name)
            doing.memory.picked, doing.memory.row, doing.memory.title = action.picks, row, name
        return doing

    def play(self, action: Action, game: Game, fighter: Combatant, /, **arguments: Any) -> None:
        self.perform(self.begun(game, fighter, action, arguments), action)

    def perform(self, doing: Doing, action: Action) -> None:
        me = doing.game.state[doing.me.name]
        me.actions = max(0, me.actions - action.takes)
        others = ", ".join(each.name for each in doing.targets if each is not me)
        using = f" ({doing.memory.title})" if action.picks else ""
        doing.game.say(f"{me.name} uses {action.label}{using}{others and f' on {others}'}.")
        if action.uses or action.cooldown:
            title = counted_as(action, doing.memory.row)
            me.used[title] = me.used.get(title, 0) + 1
            if action.cooldown:
                me.ready[title] = me.turns + 1 + action.cooldown
        self._pay_and_follow(doing, action)

    def _pay_and_follow(self, doing: Doing, answer: Answer) -> None:
        for cost in self.costs(doing, answer):
            if cost.amount and self.program.pools[cost.resource].unseen:
                doing.change(doing.me, cost.resource, Working(-cost.amount))
            elif cost.amount:
                doing.game.system.catalog.spend(doing.game, doing.me, cost)
        doing.follow(answer.steps)
        if answer.costs:
            doing.game.system.review(doing.game, doing.me)

    # Answering

    def answers(self, state: Battle, fighter: Combatant, ask: Ask) -> Iterator[Offer]:
        context = _recalled(Context(fighter, state.round), state, ask)
        for index, answer in enumerate(self.program.questions[ask.question].answers):
            yield Offer(
                answer.key,
                answer.label,
                partial(self.answer, ask.id, answer),
                why_not=self.why_not(context, answer),
                cost=self.price(context, answer),
                hint=answer.hint,
                rule=f"question-{ask.question}",
                default=index == 0,
            )

    def answer(self, hit: int, answer: Answer | None, game: Game, fighter: Combatant) -> None:
        """With None, the first answer."""
        ask = next(each for each in game.state.pending if each.id == hit)
        game.state.pending.remove(ask)
        answer = answer or self.program.questions[ask.question].answers[0]
        doing = Doing(self.program, game, fighter)
        _recalled(doing, game.state, ask)
        game.say(f"{fighter.name} chooses {answer.label}.")
        self._pay_and_follow(doing, answer)


def counted_as(action: Action, row: Row) -> str:
    return f"{action.label} ({row[ROW_NAME]})" if action.picks else action.label


def give_up(game: Game, fighter: Combatant) -> None:
    game.say(f"{fighter.name} passes.")
    fighter.actions = 0


def within_reach(fighters: Sequence[Combatant], *, even_out: bool) -> list[Combatant]:
    return [each for each in fighters if each.standing or (even_out and not each.gone)]


def _aim(state: Battle, me: Combatant, action: Action) -> Several:
    present = within_reach(state.fighters, even_out=action.even_out)
    present = [each for each in present if _MAY_AIM_AT[action.targets](me, each)]
    default = me if action.targets == "ally" else present[0] if len(present) == 1 else None
    return targets(present, action.most_targets, default=default)


def _recalled(context: Context, state: Battle, ask: Ask) -> Context:
    context.user, context.memory = state[ask.source], ask.memory
    context.targets = [state[name] for name in ask.aimed_at]
    return context
