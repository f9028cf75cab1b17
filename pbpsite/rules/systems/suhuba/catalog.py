"""Specials, items and familiars: how a community's own entries fit into a turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pbpsite.rules.abilities import Ability, Cost
from pbpsite.rules.battle.state import Effect, Rider
from pbpsite.rules.catalog import riders
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Choice, Fields, Options
from pbpsite.rules.numbers import count
from pbpsite.rules.systems.suhuba.actions import attacks, casting, turn
from pbpsite.rules.systems.suhuba.combat import ailments, hits, reach
from pbpsite.rules.systems.suhuba.combat.strikes import Strike
from pbpsite.rules.systems.suhuba.demo import EXAMPLES
from pbpsite.rules.systems.suhuba.sheets.sheet import BONUSES, CLASSES, Sheet
from pbpsite.rules.systems.suhuba.sheets.spells import SPELLS
from pbpsite.rules.systems.suhuba.state import FOOTING, HALF_TURN, TURN, Battle, Fighter, Game
from pbpsite.rules.systems.suhuba.stats import STATS

SPECIAL, ITEM, FAMILIAR = "special", "item", "familiar"
HALVES = {"full": turn.FULL, "half": turn.HALF, "opening": turn.HALF, "free": 0}


class Catalog(CatalogRules[Battle, Fighter]):
    kinds: Options = {SPECIAL: "Special", ITEM: "Item", FAMILIAR: "Familiar"}
    actions: Options = {
        "full": "a full action",
        "half": "a half action",
        "opening": "the turn's first half action",
        "free": "no action, at the start of the turn",
    }
    attacks: Options = {"weapon": "a weapon attack", "magic": "a magic attack"}
    stats: Options = STATS
    resources: Options = {"uses": "spell uses"}
    losses: Options = {
        HALF_TURN: "a half action",
        FOOTING: "a half action and all attacks",
        TURN: "every action but Power Up",
    }
    conditions: Options = {
        hits.UNDODGED: "on a hit that is not even half dodged",
        hits.EARNED: "if the roll itself is enough to hit",
    }
    sheet_numbers: Options = {"stage": "Stage", **BONUSES}
    classes: Options = CLASSES
    has_range = True
    rule = "specials"

    def examples(self) -> Sequence[dict[str, Any]]:
        return EXAMPLES

    def class_of(self, sheet: Sheet) -> str:
        return sheet.character_class or ""

    def loadout_problems(self, sheet: Sheet, abilities: Sequence[Ability]) -> Iterator[str]:
        yield from super().loadout_problems(sheet, abilities)
        slots = defaultdict(list)
        for ability in abilities:
            if ability.kind == SPECIAL:
                slots[f"Stage {_stage(ability)} special"].append(ability.name)
            elif ability.kind == FAMILIAR:
                slots["familiar"].append(ability.name)
        for slot, names in slots.items():
            if len(names) > 1:
                yield f"A character can have only one {slot}: choose between {' and '.join(names)}."

    def why_not(self, state: Battle, fighter: Fighter, ability: Ability) -> str:
        check = turn.why_not_attack if _hostile(ability) else turn.why_not
        if reason := check(state, fighter, HALVES[ability.action]) or _out_of_place(state, fighter, ability):
            return reason
        if _spell_uses(ability) and not _fuel(fighter, ability):
            kind = "an attack spell" if ability.attack == "magic" else "a spell"
            return f"It needs {kind} with {count(_spell_uses(ability), 'use')} left. Flare will not do."
        return ""

    def barred(self, state: Battle, fighter: Fighter, ability: Ability) -> Options:
        if not ability.attack:
            return reach.about_to_fall(state)
        reaches = reach.by_spell if ability.attack == "magic" else reach.by_weapon
        ignores_range = ability.any_range and not (fighter.thrown and ability.attack == "weapon")
        barred = (
            {} if ignores_range else reach.bars(state.fighters, lambda each: reaches(state, fighter, each))
        )
        return barred | {ally.name: "An attack must be aimed at an enemy." for ally in state.team(fighter)}

    def fields(self, state: Battle, fighter: Fighter, ability: Ability) -> Fields:
        if not _spell_uses(ability):
            return {}
        spells = _fuel(fighter, ability)
        return {"spell": Choice("Powered by", spells, default=next(iter(spells), None))}

    def shortfall(self, fighter: Fighter, cost: Cost) -> str:
        """Spell uses belong to one spell or another, so `why_not` checks them."""
        return ""

    def pay(self, play: Game, use: Use[Fighter], cost: Cost) -> None:
        spell = SPELLS[use.arguments["spell"]]
        text = f"{use.user.name} spends {count(cost.amount, 'use')} of {spell.name}."
        casting.spend_uses(play, use.user, spell, text, cost.amount)

    def prepare(self, play: Game, use: Use[Fighter]) -> None:
        now, ability = play.state.now, use.ability
        # Announcing a familiar's help leaves the pending hits open to a dodge.
        if HALVES[ability.action] or _hostile(ability):
            turn.spend(play, use.user, HALVES[ability.action])
        if not HALVES[ability.action]:
            now.announced.append(ability.name)
        now.item_used |= ability.kind == ITEM
        now.struck |= _hostile(ability)

    def attack(self, play: Game, use: Use[Fighter]) -> None:
        ability, magic = use.ability, use.ability.attack == "magic"
        if _spell_uses(ability) and not ability.costs:
            self.pay(play, use, Cost("uses", 1))
        if not magic and not ability.any_range:
            for target in use.targets:
                attacks.throw_if_far(play, use.user, target)
        stat = "magic" if magic else "attack"
        Strike(play, use.user, ability.name, stat, use=use, boost=use.boost()).roll(use.targets)

    def deliver(self, play: Game, user: Fighter, rider: Rider) -> None:
        """Damage to an enemy waits for their turn like any hit, to be dodged, halved or shared."""
        target = play.state[rider.on]
        if rider.damage and target.side != user.side:
            Strike(play, user, rider.name).land_fixed(target, riders.working(play, rider))
        else:
            super().deliver(play, user, rider)

    def conclude(self, play: Game, use: Use[Fighter]) -> None:
        """The turn ends by itself once its half actions are spent."""

    def afflict(self, play: Game, fighter: Fighter, effect: Effect) -> None:
        if effect.stats and effect.name in play.state.now.announced:
            effect.fresh = False  # it cost no action, so it helps this very turn, which therefore counts
        ailments.afflict(play, fighter, effect)


def _out_of_place(state: Battle, fighter: Fighter, ability: Ability) -> str:
    now = state.now
    if ability.kind == ITEM and now.item_used:
        return "You can only use one item a turn."
    if ability.name in now.announced:
        return f"{ability.name} has already been used this turn."
    if ability.action in ("opening", "free") and now.spent:
        return f"{ability.name} must be announced at the start of the turn."
    if _hostile(ability):
        return reach.apart(state, fighter)
    if ability.kind == SPECIAL and not ability.any_range and (now.retreated or reach.apart(state, fighter)):
        return f"{ability.name} cannot be used while retreating or out of range."
    return ""


def _hostile(ability: Ability) -> bool:
    harms = ability.targets in ("enemy", "anyone") and any(block.on == "target" for block in ability.damage)
    return bool(ability.attack) or harms


def _stage(ability: Ability) -> int:
    return max((needed.least for needed in ability.requires if needed.stat == "stage"), default=1)


def _spell_uses(ability: Ability) -> int:
    """A magic special is cast through a carried spell, so it costs one use unless it says otherwise."""
    usual = 1 if ability.kind == SPECIAL and ability.attack == "magic" else 0
    return sum(cost.amount for cost in ability.costs) or usual


def _fuel(fighter: Fighter, ability: Ability) -> dict[str, str]:
    return casting.spells_with(fighter, _spell_uses(ability), offensive=ability.attack == "magic")
