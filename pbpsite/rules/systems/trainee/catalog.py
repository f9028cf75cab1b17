"""Items and powers from a community's catalog. Each is a major action."""

from collections.abc import Sequence
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import effects, turns
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Fields
from pbpsite.rules.systems.trainee.actions.fleeing import must_flee, too_tired
from pbpsite.rules.systems.trainee.combat import turn
from pbpsite.rules.systems.trainee.combat.specials import STACKING
from pbpsite.rules.systems.trainee.combat.strikes import Strike, deliver
from pbpsite.rules.systems.trainee.demo import EXAMPLES
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import MODIFIABLE, STATS
from pbpsite.rules.working import Working

NOT_ABOARD = "Weapons, powers and items cannot be used in a Gummi battle."


class EntryStrike(Strike):
    def __init__(self, play: Game, use: Use[Combatant]) -> None:
        kind = use.ability.attack
        stat = "strength" if kind == "weapon" else "magic"
        damages = kind not in TraineeCatalog.bare_attacks
        super().__init__(play, use.user, use.ability.name, stat, damages, use.boost())
        self.use = use

    def added_damage(self, victim: Combatant) -> Working:
        return self.use.added_damage(victim)

    def carry(self, victim: Combatant, *, critical: bool) -> None:
        deliver(self.play, victim, self.use.riders(victim), critical=critical)


class TraineeCatalog(CatalogRules[Battle, Combatant]):
    kinds = {"item": "Item", "power": "Power"}
    actions = {"major": "the major action"}
    attacks = {"weapon": "an attack", "magic": "a magic attack", "effect": "a Magic roll"}
    bare_attacks = ("effect",)
    stats = MODIFIABLE
    resources = {"stamina": "Stamina"}
    healable = {"hp": "HP", "stamina": "Stamina"}
    sheet_numbers = STATS
    healing_always_revives = True
    rule = "items"

    def examples(self) -> Sequence[dict[str, Any]]:
        return EXAMPLES

    def why_not(self, state: Battle, fighter: Combatant, ability: Ability) -> str:
        if state.flight:
            return NOT_ABOARD
        peaceful = ability.kind == "item" and not ability.attack and ability.targets in ("self", "ally")
        return "" if peaceful and not must_flee(fighter) else too_tired(fighter)

    def fields(self, state: Battle, fighter: Combatant, ability: Ability) -> Fields:
        return turn.MOVE

    def prepare(self, play: Game, use: Use[Combatant]) -> None:
        turn.narrate_move(play, use.user, use.arguments["move"])

    def attack(self, play: Game, use: Use[Combatant]) -> None:
        EntryStrike(play, use).roll(use.targets)

    def conclude(self, play: Game, use: Use[Combatant]) -> None:
        turns.end_turn(play)

    def afflict(self, play: Game, fighter: Combatant, effect: Effect) -> None:
        effects.add(play, fighter, effect, stack=effect.kind == STACKING)


CATALOG = TraineeCatalog()
