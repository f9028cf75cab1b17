"""A forum's own techniques and items, fitted into the turn."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Options
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import conditions, facts, hits, limits, mind
from pbpsite.rules.systems.beata.demo import EXAMPLES
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.sheets.sheet import Sheet
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working


class BeataCatalog(CatalogRules[Battle, Combatant]):
    kinds: Options = {"technique": "Technique", "item": "Item"}
    actions: Options = {"move": "the move", "free": "no move"}
    attacks: Options = {
        "gift": "a gift attack",
        "martial": "a martial attack",
        "standard": "a Standard Attack",
        **{key: f"a {MOVES[key].name} attack" for key in charts.MARTIAL},
    }
    bare_attacks = ("gift", "martial")
    stats: Options = stats.STATS
    resources: Options = {"sp": "SP"}
    losses: Options = {"turn": "the move"}
    sheet_numbers: Options = charts.RANKS
    rolls_to_hit = False
    rule = "catalog"

    def examples(self) -> Sequence[dict[str, Any]]:
        return EXAMPLES

    def unmet(self, sheet: Sheet, ability: Ability) -> str:
        if any(needed.stat not in sheet.ranks for needed in ability.requires):
            return f"{ability.name} needs the ranks to be filled in."
        return super().unmet(sheet, ability)

    def why_not(self, state: Battle, fighter: Combatant, ability: Ability) -> str:
        if ability.costs and any(hit.harm for hit in state.hits_on(fighter)):
            return "It costs SP, so answer or take the incoming damage first."
        beyond = limits.on_move(state, fighter, MOVES[ability.attack]) if ability.attack in MOVES else ""
        return beyond or limits.on_acting(state, fighter)

    def barred(self, state: Battle, fighter: Combatant, ability: Ability) -> Options:
        if ability.targets != "enemy":
            return {}
        foes = mind.foes(state, fighter)
        stuns = any(block.on == "target" for block in ability.lost_actions) and not ability.damage
        proof = {each.name: why for each in foes if stuns and (why := conditions.stun_proof(state, each))}
        return mind.spared(state, fighter, foes) | proof

    def prepare(self, play: Game, use: Use[Combatant]) -> None:
        hits.take_all(play, use.user)

    def attack(self, play: Game, use: Use[Combatant]) -> None:
        user, multiplier = use.user, use.boost().multiplier
        damages = use.ability.attack in MOVES or any(block.on == "target" for block in use.ability.damage)
        for target in use.targets:
            if target.standing and hits.finds(play, user, target):
                damage = _damage(play, use, target, multiplier) if damages else NO_WORKING
                hit = Attack(
                    source=user.name,
                    master=user.name,
                    target=target.name,
                    name=use.ability.name,
                    damages=damages,
                    damage=Fraction(damage.value),
                    direct=damages and user.effect("accuracy") is not None,
                    riders=use.riders(target),
                )
                hits.send(play, hit, damage)

    def conclude(self, play: Game, use: Use[Combatant]) -> None:
        facts.note_move(play, use.user.name, use.ability.name)
        if use.ability.action == "move" and use.user.standing:
            use.user.turn.moves.append("use")
            use.user.turn.done = True

    def afflict(self, play: Game, fighter: Combatant, effect: Effect) -> None:
        conditions.afflict(play, fighter, effect)


def _damage(play: Game, use: Use[Combatant], target: Combatant, multiplier: Fraction) -> Working:
    """The chart times the multiplier, rounded up, plus the entry's own damage; then boosts and Weakening."""
    move, added = MOVES.get(use.ability.attack), use.added_damage(target)
    chart = stats.from_chart(play, use.user, move) if move else added
    damage = chart.saying(chart.text or "0")
    if multiplier != 1:
        damage = damage.saying(f"({damage.text}) × {show(multiplier)}").equals(
            ceil(damage.value * multiplier)
        )
    if move and added.text:
        damage = damage.then(" + ") + added
    rank = move.rank if move else use.ability.attack
    return stats.modified(play, use.user, damage, f"{rank}_damage", "damage")
