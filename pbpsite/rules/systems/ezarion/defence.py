"""Answering an attack. A tank can stop its damage; only a dodge stops its effects too."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction

from msgspec import structs

from pbpsite.dice.numbers import half_up
from pbpsite.rules.numbers import plus, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion import rolls, saves
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.state import Attack, Combatant, Game, Roll
from pbpsite.rules.systems.ezarion.stats import DEFENCE_STATS

HINTS = {
    "tank": "Roll Resolve; holding stops the damage, but not the effects.",
    "dodge": "Roll Acrobatics; getting clear stops both the damage and the effects.",
}


def best(defender: Combatant) -> str:
    """With equal stats a dodge is better, as it also avoids effects."""
    return "tank" if defender.stat("resolve") > defender.stat("acrobatics") else "dodge"


def offers(defender: Combatant) -> Iterator[Offer]:
    better = best(defender)
    for way in sorted(DEFENCE_STATS, key=lambda way: way != better):
        yield Offer(
            way,
            way.capitalize(),
            tank if way == "tank" else dodge,
            group="Defend",
            cost="free",
            hint=HINTS[way],
            rule="defending",
            default=way == better,
        )


def tank(play: Game, defender: Combatant) -> None:
    defend(play, defender, "tank")


def dodge(play: Game, defender: Combatant) -> None:
    defend(play, defender, "dodge")


def defend(play: Game, defender: Combatant, way: str) -> None:
    attack = play.state.hits_on(defender)[0]
    attack.defence = way
    roll = rolls.throw(play, _modifiers(play, defender, way))
    play.say(f"{defender.name} tries to {way} {attack.title}.", roll.working)
    if _hits(play.state.settings, attack, roll) and rolls.may_reroll(play, defender, roll):
        attack.open_roll = roll
    else:
        stand(play, attack, roll)


def stand(play: Game, attack: Attack, roll: Roll) -> None:
    """The defence roll is final, which fixes the damage and whether effects still threaten."""
    attack.stage, attack.open_roll = "save", None
    if _hits(play.state.settings, attack, roll):
        _hit(play, attack, roll)
    else:
        _miss(play, attack, roll)


def foresee(play: Game, attacks: Sequence[Attack]) -> None:
    """Odds leave out effects and are given target by target, so one die can stand for every defender's."""
    if not attacks:
        return
    for attack in attacks:
        attack.defence, attack.riders = best(play.state[attack.target]), []
    unthrown = [(each, _modifiers(play, play.state[each.target], each.defence)) for each in attacks]

    def thrown(face: int) -> list[tuple[Attack, Roll]]:
        return [(attack, structs.replace(roll, face=face)) for attack, roll in unthrown]

    def matters(face: int) -> Hashable:
        """All misses are alike, and only physical damage depends on the margin."""
        hits = [(attack, _hits(play.state.settings, attack, roll)) for attack, roll in thrown(face)]
        return tuple((hit, hit and attack.physical and face) for attack, hit in hits)

    for attack, roll in thrown(play.roll(play.state.settings.die, matters)):
        stand(play, attack, roll)


def _modifiers(play: Game, defender: Combatant, way: str) -> Roll:
    return rolls.modifiers(play, defender, DEFENCE_STATS[way], "defence")


def _hits(settings: Settings, attack: Attack, roll: Roll) -> bool:
    tie_won = attack.total == roll.total and settings.ties == "attacker"
    return attack.sure or attack.total > roll.total or tie_won


def _miss(play: Game, attack: Attack, roll: Roll) -> None:
    dodged = attack.defence == "dodge"
    attack.damage, attack.riders = Fraction(0), [] if dodged else attack.threats
    outcome = f"dodges {attack.title}" if dodged else f"tanks {attack.title} and takes no damage"
    play.say(f"{attack.target} {outcome}.", f"{roll.total} against {attack.total}", "miss")
    saves.move_on(play, attack)


def _hit(play: Game, attack: Attack, roll: Roll) -> None:
    damage, working = _damage(play, attack, roll)
    play.landed(attack.source, attack.target, damage)
    play.state[attack.target].last_hit_by = attack.source
    attack.due = [rider for rider in attack.riders if rider.on != attack.target]
    attack.damage, attack.riders = Fraction(damage), attack.threats
    if damage and not attack.riders:
        saves.move_on(play, attack, working)
    else:
        play.say(f"{attack.title} hits {attack.target} for {damage or 'no'} damage.", working)
        saves.move_on(play, attack)


def _damage(play: Game, attack: Attack, roll: Roll) -> tuple[int, str]:
    """Physical damage is the margin, with bonuses and armour. A spell's never varies."""
    if attack.physical:
        amount, working = max(0, attack.total - roll.total) + attack.damage, _margin_working(attack, roll)
        armour = [(-by, source) for by, source in rolls.terms(play, play.state[attack.target], "armour")]
    else:
        amount, working, armour = attack.damage, f"fixed {show(attack.damage)}", []
    if attack.multiplier != 1:
        working = f"({working}) × {show(attack.multiplier)}"
    damage = max(0, half_up(amount * attack.multiplier) + sum(by for by, _ in armour))
    if attack.physical or attack.multiplier != 1:
        working += f"{rolls.spelled_out(armour)} = {damage}"
    return damage, working if attack.physical else f"{roll.total} against {attack.total}; {working}"


def _margin_working(attack: Attack, roll: Roll) -> str:
    margin = f"{attack.total} attack{plus(-roll.total, 'defence')}"
    correction = plus(attack.damage - sum(by for by, _ in attack.bonuses), "GM's correction")
    start = margin if attack.total >= roll.total else "0 for a sure hit"
    return start + rolls.spelled_out(attack.bonuses) + correction
