"""Items, spells and alterations from a community's catalog. Each takes the turn."""

from collections.abc import Iterable, Sequence
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.sides import some_of
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Choice, Fields, fold, options
from pbpsite.rules.systems.ezarion.actions import asks
from pbpsite.rules.systems.ezarion.combat import attacks, hands, saves
from pbpsite.rules.systems.ezarion.demo import EXAMPLES
from pbpsite.rules.systems.ezarion.sheets.gear import Weapon
from pbpsite.rules.systems.ezarion.sheets.levels import LEVELS
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE, STATS


class EzarionCatalog(CatalogRules[Battle, Combatant]):
    kinds = {"item": "Item", "spell": "Spell", "alteration": "Alteration"}
    actions = {"turn": "the turn"}
    attacks = {"melee": "a melee attack", "ranged": "a ranged attack", "spell": "a spell attack"}
    bare_attacks = {"spell"}
    stats = MODIFIABLE
    resources = {"mana": "mana"}
    sheet_numbers = {**STATS, "level": "Level"}
    saving_is_a_choice = True
    rule = "healing"

    def examples(self) -> Sequence[dict[str, Any]]:
        return EXAMPLES

    def loadout_problems(self, sheet: Sheet, abilities: Sequence[Ability]) -> Iterable[str]:
        """An unmet requirement only disables an entry. An alteration named on the sheet takes one slot."""
        named, slots = set(map(fold, sheet.alterations)), LEVELS[sheet.level].alterations
        more = [each.name for each in abilities if each.kind == "alteration" and fold(each.name) not in named]
        if more and (taken := len(sheet.alterations) + len(more)) > slots:
            yield f"Level {sheet.level} has {slots} alteration slots, and {some_of(more)} would make {taken}."

    def may_use(self, state: Battle, fighter: Combatant) -> bool:
        return state.settings.mode == "dice" and asks.asked(state, fighter) == "turn"

    def fields(self, state: Battle, fighter: Combatant, ability: Ability) -> Fields:
        physical = ability.attack in ("melee", "ranged")
        suited = [weapon for weapon in fighter.sheet.weapons if physical and weapon.suits(ability.attack)]
        usable = options([weapon.name for weapon in suited if not hands.why_not(fighter, weapon)])
        if ability.consumed or not usable:
            return {}
        return {
            "weapon": Choice(
                "With",
                usable,
                optional=True,
                blank_label="No weapon",
                help="Adds its bonuses and its effect.",
            )
        }

    def attack(self, play: Game, use: Use[Combatant]) -> None:
        user, boost = use.user, use.boost()
        weapons = hands.named(user.sheet, [use.arguments.get("weapon")])
        gear = [*attacks.ready(play, user, weapons), (boost.roll_bonus, use.ability.name)]
        shares = [_share(play, use, target, weapons) for target in use.targets]
        for share in shares:
            share.sure, share.multiplier = boost.sure_hit, boost.multiplier
        attacks.launch(play, user, shares, attacks.aim(play, user, use.ability.attack, gear))

    def conclude(self, play: Game, use: Use[Combatant]) -> None:
        play.state.acted = True

    def saves(self, play: Game, fighter: Combatant, against: int, name: str) -> bool:
        return saves.at_once(play, fighter, against, name)


def _share(play: Game, use: Use[Combatant], target: Combatant, weapons: Sequence[Weapon]) -> Attack:
    if use.ability.attack == "spell":
        attack = Attack(source=use.user.name, target=target.name, name=use.ability.name, physical=False)
    else:
        attack = attacks.blow(play, use.user, target, use.ability.name, weapons)
    added = use.added_damage(target).value
    attack.damage += added
    attack.bonuses.append((int(added), use.ability.name))
    attack.riders += use.riders(target)
    return attack
