"""Rounds and turns. Every kind of order opens turns for a group: one fighter, one side, or everyone."""

from fractions import Fraction

from pbpsite.dice.formulas.running import Run
from pbpsite.dice.numbers import Number
from pbpsite.rules.battle import choices, effects, turns
from pbpsite.rules.catalog.offers import spent
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.commands import Command
from pbpsite.rules.numbers import show
from pbpsite.rules.rulesets.playing.actions import Actions, within_reach
from pbpsite.rules.rulesets.playing.state import Battle, Combatant, Game
from pbpsite.rules.rulesets.playing.steps import Doing

NOBODY_CAN_ACT = "Only NPCs are left standing, and they never act."
ONE_AT_A_TIME = ("joining", "once", "each_round")
MOST_ACTIONS = 20
STEPS_A_ROUND = 90  # so that a battle in which every turn is lost stops after about a hundred rounds


class Flow:
    def __init__(self, actions: Actions) -> None:
        self.actions, self.program = actions, actions.program
        self.order = self.program.ruleset.order
        self.rolled = bool(self.order.by and self.program.formulas[self.order.by].reach().dice)
        self.changing_pools = [pool for pool in self.program.pools.values() if pool.gain or pool.resets]

    def begin(self, game: Game) -> None:
        game.state.round = 1
        game.state.order = [each.name for each in game.state.fighters]
        if self.order.by and not (self.order.kind == "secret" and self.rolled):
            self._rank(game)
        if self.order.kind in (*ONE_AT_A_TIME, "sides"):
            self._announce(game)

    def admit(self, game: Game, fighter: Combatant) -> None:
        """A latecomer whose place in the round has gone by waits for the next."""
        state = game.state
        place = len(state.order)
        if self.order.by and self.order.kind != "secret":
            fighter.rank = self._score(game, fighter)
            place = next(
                (at for at, name in enumerate(state.order) if state[name].rank < fighter.rank), place
            )
        later = [state[name] for name in state.order[place:]]
        if self.order.kind == "sides":
            fighter.done = any(each.side == fighter.side and each.done for each in state.fighters)
        elif self.order.kind in ONE_AT_A_TIME:
            fighter.done = any(each.done or each.acting for each in later)
        elif self.order.kind == "secret":
            fighter.done = bool(state.queue or state.pending)
        state.order.insert(place, fighter.name)

    def acts(self, fighter: Combatant) -> bool:
        return fighter.standing and not (fighter.npc and self.order.idle_npcs)

    def awaited(self, state: Battle) -> list[str]:
        if state.winner is not None or state.needs_gm:
            return []
        if state.pending:
            return list(dict.fromkeys(ask.target for ask in state.pending))
        return [each.name for each in state.fighters if each.acting and each.name not in state.choices]

    def settle(self, game: Game) -> None:
        state = game.state
        state.needs_gm = ""
        while True:
            game.step()
            # At an open table someone who is out may still be asked, to accept being revived.
            state.pending = [ask for ask in state.pending if state[ask.target].standing or ask.changes]
            state.winner = game.system.winner(state)
            if state.winner is not None:
                state.pending, state.queue = [], []
                return
            if state.pending or state.questions:
                return
            if self.order.idle_npcs and not any(map(self.acts, state.fighters)):
                state.needs_gm = NOBODY_CAN_ACT
                return
            if not self._advance(game):
                return

    def _advance(self, game: Game) -> bool:
        """Do the next thing that needs nobody's decision. False if there is none."""
        state = game.state
        if state.queue:
            self._play_choice(game, state.queue.pop(0))
        elif over := next((each for each in state.fighters if each.acting and not _can_go_on(each)), None):
            self._end_turn(game, over)
        elif all(each.done for each in state.fighters):
            self._new_round(game)
        elif due := self._next_due(state):
            self._start_turn(game, due)
        elif self.order.kind == "secret" and not self.awaited(state):
            self._reveal(game)
        else:
            return False
        return True

    def _next_due(self, state: Battle) -> Combatant | None:
        kind = self.order.kind
        if kind in ONE_AT_A_TIME and state.turn_open:
            return None
        ordered = [state[name] for name in state.order]
        if kind == "free":
            return next(
                (each for each in ordered if not each.acting and (self.acts(each) or not each.done)), None
            )
        left = [each for each in ordered if not each.done]
        if kind == "sides":
            side = next((each for each in left if each.acting), left[0]).side
            left = [each for each in left if each.side == side]
        return next((each for each in left if not each.acting), None)

    def _new_round(self, game: Game) -> None:
        game.step(STEPS_A_ROUND)
        passing = {key for key, each in self.program.conditions.items() if each.lasts == "round"}
        choices.reveal(game)  # any that are left were made by fighters who have since gone out
        game.state.round += 1
        for fighter in game.state.fighters:
            fighter.done = False
            if passing:
                effects.end(game, fighter, lambda effect: effect.kind in passing and effect.turns is None)
        if self.order.kind == "each_round":
            before = game.state.order
            self._rank(game)
            if self.rolled or game.state.order != before:
                self._announce(game)

    def _score(self, game: Game, fighter: Combatant) -> float:
        doing, before = Doing(self.program, game, fighter), len(game.drawn)
        score = doing.work(self.order.by)
        if len(game.drawn) > before:
            total = "" if fighter.hidden else f" {show(score.value)}"
            game.say(f"{fighter.name} rolls{total} for turn order.", score)
        return float(score.value)

    def _rank(self, game: Game) -> None:
        for fighter in game.state.standing():
            fighter.rank = self._score(game, fighter)
        game.state.order = [each.name for each in sorted(game.state.fighters, key=lambda each: -each.rank)]

    def _announce(self, game: Game) -> None:
        ordered = [game.state[name] for name in game.state.order]
        if self.order.kind == "sides":
            sides = list(dict.fromkeys(each.side for each in ordered))
            ordered.sort(key=lambda each: sides.index(each.side))
        turns.set_order(game, ordered)

    def _start_turn(self, game: Game, fighter: Combatant) -> None:
        if not fighter.standing:
            fighter.done = True
            turns.pass_over(game, fighter)
            return
        fighter.acting, fighter.actions = True, 0
        if self.order.kind in ONE_AT_A_TIME:
            game.state.turn, game.state.turn_open = fighter.name, True
        effects.count_down(game, fighter, "start")
        doing = Doing(self.program, game, fighter)
        for rule in self.changing_pools:
            if rule.resets:
                fighter.pools[rule.key].now = Fraction(self.program.names.afresh(rule, Run(doing)))
                game.system.review(game, fighter)
            if rule.gain and fighter.standing:
                before = len(game.drawn)
                doing.change(fighter, rule.key, doing.work(rule.gain), rolled=len(game.drawn) > before)
        self._tick(game, fighter, "start")
        if self.acts(fighter) and not turns.announce_loss(game, fighter):
            allowed = self.program.formulas[self.order.actions].value(Run(doing))
            fighter.actions = min(max(0, self.program.names.whole(allowed)), MOST_ACTIONS)

    def _end_turn(self, game: Game, fighter: Combatant) -> None:
        fighter.acting, fighter.done, fighter.actions = False, True, 0
        game.state.turn_open = False
        self._tick(game, fighter, "end")
        effects.tick(game, fighter)
        effects.count_down(game, fighter, "end")
        fighter.turns += 1

    def _tick(self, game: Game, bearer: Combatant, edge: str) -> None:
        for effect in list(bearer.effects):
            condition = self.program.conditions.get(effect.kind)
            if condition and condition.edge == edge and bearer.standing and not effect.fresh:
                doing = Doing(self.program, game, bearer, condition.label)
                doing.user = game.state[effect.source]
                doing.follow(condition.steps)

    def _reveal(self, game: Game) -> None:
        state = game.state
        made = [Command(each.by, each.do, each.args) for each in choices.reveal(game)]
        if self.order.by:
            self._rank(game)
        state.queue = sorted(
            made, key=lambda each: (-self._priority(game, each), state.order.index(each.by or ""))
        )

    def _priority(self, game: Game, choice: Command) -> Number:
        action = self.program.actions.get(choice.do)
        if not action or not action.priority:
            return 0
        return (
            self.actions.begun(game, game.state[choice.by or ""], action, choice.args)
            .work(action.priority)
            .value
        )

    def _play_choice(self, game: Game, choice: Command) -> None:
        me, action = game.state[choice.by or ""], self.program.actions.get(choice.do)
        entry = next((each for each in me.abilities if each.name == choice.args.get("ability")), None)
        me.actions = 0
        if not me.standing:
            return
        named = [game.state[name] for name in choice.args.get("targets", ())]
        left = within_reach(named, even_out=action.even_out if action else bool(entry and entry.revives))
        if named and not left:
            game.say(f"{me.name} has no target left, and does nothing.")
        elif action:
            doing = self.actions.begun(game, me, action, choice.args)
            doing.targets = list(left)
            if self.actions.why_not(doing, action):
                game.say(f"{me.name} can no longer use {action.label}.")
            else:
                self.actions.perform(doing, action)
        elif entry and spent(game.system, me, entry):
            game.say(f"{me.name} can no longer use {entry.name}.")
        elif entry:
            Use(game, me, entry, left, choice.args).perform()


def _can_go_on(fighter: Combatant) -> bool:
    return fighter.standing and fighter.actions > 0
