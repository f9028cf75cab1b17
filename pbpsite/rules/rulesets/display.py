"""How a rule set's battle reads in the room and in a post."""

from collections.abc import Sequence

from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Reference
from pbpsite.posts.lines import Line
from pbpsite.rules.battle import sides
from pbpsite.rules.battle.state import Pool
from pbpsite.rules.descriptions.display import Display
from pbpsite.rules.numbers import count, show
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.playing.actions import Actions, counted_as
from pbpsite.rules.rulesets.playing.open_table import OpenTable
from pbpsite.rules.rulesets.playing.state import Ask, Battle, Combatant

MOST_ON_A_CARD = 12


class RuleSetDisplay(Display[Battle, Combatant]):
    def __init__(self, actions: Actions, table: OpenTable) -> None:
        self.actions, self.table, self.program = actions, table, actions.program
        ruleset, stats = self.program.ruleset, self.program.names.stats
        self.pools = {pool.key: pool.label for pool in ruleset.pools}
        self.unseen = [pool.key for pool in ruleset.pools if pool.unseen]
        clutter = _not_for_a_card(self.program)
        numbers = [field for field in ruleset.sheet if field.kind == "number" and field.key not in clutter]
        self.numbers = numbers[:MOST_ON_A_CARD]
        self.stats = {field.key: field.label for field in self.numbers if field.who in ("everyone", "gm")}
        steady = [stats[part.key] for part in ruleset.derived if not part.takes and part.key not in clutter]
        self.derived = [name for name in steady if not name.reach.dice][:MOST_ON_A_CARD]

    def shown_pools(self, fighter: Combatant) -> dict[str, Pool]:
        rules = self.program.pools
        return {
            key: pool
            for key, pool in fighter.pools.items()
            if pool.most and rules[key].most and not rules[key].unseen
        }

    def _tallies(self, fighter: Combatant) -> list[str]:
        """A pool with no maximum has no bar."""
        open_ended = [rule for rule in self.program.pools.values() if not rule.most and not rule.unseen]
        return [f"{rule.label} {show(now)}" for rule in open_ended if (now := fighter.pools[rule.key].now)]

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        context, own = Context(fighter, state.round), "npcs" if fighter.npc else "players"
        numbers = [f"{field.label} {fighter.stat(field.key)}" for field in self.numbers if field.who == own]
        numbers += [f"{name.label} {show(name.read(Run(context)))}" for name in self.derived if name.read]
        notes = [*self._tallies(fighter), *numbers]
        for action in self.program.ruleset.actions:
            for row in (fighter.sheet[action.picks] if action.picks else [{}]) if action.uses else ():
                context.memory.picked, context.memory.row = action.picks, row
                if counted_as(action, row) in fighter.used:
                    notes.append(f"{counted_as(action, row)}: {self.actions.uses_left(context, action)} left")
        return notes

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        return ["has chosen"] if fighter.name in state.choices else []

    def block(self, state: Battle, fighter: Combatant, effects: Sequence[str]) -> Sequence[Line]:
        return super().block(state, fighter, [*self._tallies(fighter), *effects])

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        if asks := state.hits_on(fighter):
            if asks[0].changes:
                return f"{fighter.name} or a GM to accept or decline {asks[0].source}'s change."
            answers = self.program.questions[asks[0].question].answers
            return f"{fighter.name} to choose: {' or '.join(answer.label for answer in answers)}."
        if self.actions.secret:
            return f"{sides.some_of(state.waiting)} to choose in secret."
        if len(state.waiting) > 1:
            return f"{sides.some_of(state.waiting)} may act, in any order."
        left = (
            f", with {count(fighter.actions, 'action')} left"
            if fighter.actions > 1 and not fighter.hidden
            else ""
        )
        return f"{fighter.name} to act{left}."

    def incoming(self, state: Battle, hit: Ask) -> str:
        if hit.changes:
            return f"{hit.source} proposes that {hit.target} {self.table.in_words(hit.changes)}."
        return (
            f"{self.program.questions[hit.question].label}: {hit.source}'s {hit.name} waits for {hit.target}."
        )


def _not_for_a_card(program: Program) -> set[str]:
    """A number that is a pool's maximum shows on its bar. A value that only limits use has done its job."""
    maximums = [program.formulas[pool.most].tree for pool in program.pools.values() if pool.most]
    uses = [(each.place.path[0], use.name.key) for each in program.located for use in each.formula.uses]
    for_limits = {key for part, key in uses if part == "limits"} - {
        key for part, key in uses if part != "limits"
    }
    return {tree.name.key for tree in maximums if isinstance(tree, Reference)} | (
        for_limits - set(program.fields)
    )
