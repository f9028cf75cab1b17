"""A community's catalog under a rule set. An entry can ride on any attack that is free to make."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from pbpsite.dice.formulas.running import Run
from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Fields
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.compiling.context import Context, Entry
from pbpsite.rules.rulesets.compiling.names import ENTRY
from pbpsite.rules.rulesets.playing.actions import Actions
from pbpsite.rules.rulesets.playing.state import Battle, Combatant, Game
from pbpsite.rules.rulesets.sheets import Sheets
from pbpsite.rules.system import AnySystem


class Catalog(CatalogRules[Battle, Combatant]):
    kinds = {"item": "Item", "ability": "Ability"}
    rule = "catalog"

    def __init__(self, system: AnySystem, sheets: Sheets, own: Actions) -> None:
        self.system, self.sheets, self.own, self.program = system, sheets, own, own.program
        ruleset, stats = self.program.ruleset, self.program.names.stats
        self.secret = own.secret
        self.actions = {"action": "an action"} | ({} if self.secret else {"free": "no action"})
        self.attacks = {
            action.key: f"a use of {action.label}"
            for action in ruleset.actions
            if action.key in self.program.attacks
            and not (action.costs or action.uses or action.cooldown or action.requires)
        }
        derived = [part.key for part in ruleset.derived if not part.takes and not stats[part.key].reach.dice]
        self.stats = self.sheet_numbers = {key: stats[key].label for key in (*sheets.numbers, *derived)}
        self.resources = self.healable = {pool.key: pool.label for pool in ruleset.pools if not pool.unseen}
        self.rolls_to_hit = ENTRY in self.program.named

    def examples(self) -> Sequence[dict[str, Any]]:
        """Those that still make sense, so that changing the rules is never held up by an example."""
        return [entry for entry in self.program.ruleset.examples if self._is_legal(entry)]

    def _is_legal(self, entry: dict[str, Any]) -> bool:
        try:
            read_ability(self.system, entry)
        except Invalid:
            return False
        return True

    def number(self, sheet: Any, key: str) -> int:
        read = self.program.names.stats[key].read
        return math.floor(read(Run(Context(self.sheets.fighter(sheet))))) if read else 0

    def may_use(self, state: Battle, fighter: Combatant) -> bool:
        return fighter.acting and fighter.name in state.waiting and not state.pending

    def why_not(self, state: Battle, fighter: Combatant, ability: Ability) -> str:
        action = self.program.actions.get(ability.attack)
        return self.own.row_field(Context(fighter), action)[1] if action and action.picks else ""

    def fields(self, state: Battle, fighter: Combatant, ability: Ability) -> Fields:
        action = self.program.actions.get(ability.attack)
        if not (action and action.picks):
            return {}
        return {self.own.arguments[action.picks]: self.own.row_field(Context(fighter), action)[0]}

    def attack(self, play: Game, use: Use[Combatant]) -> None:
        action, boost = self.program.actions[use.ability.attack], use.boost()
        for target in use.targets:
            doing = self.own.begun(play, use.user, action, use.arguments | {"targets": [target.name]})
            doing.memory.title = use.ability.name
            doing.memory.entry = Entry(
                bonus=boost.roll_bonus,
                sure=boost.sure_hit,
                multiplier=boost.multiplier,
                damage=Fraction(use.added_damage(target).value),
                riders=use.riders(target),
            )
            doing.follow(action.steps)

    def conclude(self, play: Game, use: Use[Combatant]) -> None:
        if use.ability.action != "free":
            use.user.actions = max(0, use.user.actions - 1)
        play.system.review(play, use.user)
