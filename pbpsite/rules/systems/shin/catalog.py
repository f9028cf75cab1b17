"""Items, Extractors and techniques from a community's catalog. One with a combo cost can join a combo."""

from collections.abc import Sequence
from typing import Any

from pbpsite.rules.abilities import Ability, Cost
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Options
from pbpsite.rules.systems.shin.combat import beasts, chain
from pbpsite.rules.systems.shin.combat.volley import Volley
from pbpsite.rules.systems.shin.demo import EXAMPLES
from pbpsite.rules.systems.shin.sheets.sheet import STATS, Sheet
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game


class ShinCatalog(CatalogRules[Battle, Combatant]):
    kinds = {"item": "Item", "extractor": "Extractor", "technique": "Technique"}
    actions = {"turn": "the turn"}
    attacks = {"weapon": "a hit of Atk against Def", "spell": "a hit of Int against RES"}
    stats = {**STATS, "damage": "Damage dealt", "chance": "Status chance", "critical": "Critical die"}
    resources = {"sp": "Sp", "cc": "cc"}
    sheet_numbers = STATS
    rolls_to_hit = False
    has_range = True
    rule = "actions"

    def examples(self) -> Sequence[dict[str, Any]]:
        return EXAMPLES

    def price(self, ability: Ability) -> str:
        if not chain.price(ability, "cc"):
            return super().price(ability)
        costs = " and ".join(f"{cost.amount} {self.resources[cost.resource]}" for cost in ability.costs)
        return f"{costs}, in a combo or as the whole turn"

    def number(self, sheet: Sheet, key: str) -> int:
        return sheet.stats[key]

    def barred(self, state: Battle, fighter: Combatant, ability: Ability) -> Options:
        return {
            other.name: reason
            for other in state.fighters
            if (reason := chain.out_of_reach(state, fighter, fighter.position, ability, other))
        }

    def shortfall(self, fighter: Combatant, cost: Cost) -> str:
        if cost.resource == "cc":
            return chain.beyond_dex(fighter, "It", cost.amount)
        return super().shortfall(fighter, cost)

    def pay(self, play: Game, use: Use[Combatant], cost: Cost) -> None:
        if cost.resource != "cc":  # Dex is a budget for the turn, and never falls
            super().pay(play, use, cost)

    def attack(self, play: Game, use: Use[Combatant]) -> None:
        combo: Volley | None = use.arguments.get("volley")
        volley = combo or Volley(play.state, use.user, use.user.position, play.stat)
        multiplier = use.boost().multiplier
        for target in use.targets:
            volley.add_entry(use.ability, target, multiplier, use.added_damage(target).value)
            volley.riders += use.riders(target)
        if not combo:
            volley.land(play)

    def conclude(self, play: Game, use: Use[Combatant]) -> None:
        use.user.acted = True

    def afflict(self, play: Game, fighter: Combatant, effect: Effect) -> None:
        super().afflict(play, fighter, effect)
        if effect.harmful:
            beasts.wake(play, fighter)
