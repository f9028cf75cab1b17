"""Answering an attack. A tank can stop its damage; only a dodge stops its effects too."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial

from msgspec import structs

from pbpsite.dice.numbers import half_up
from pbpsite.rules.numbers import plus, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import rolls, saves
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game, Roll
from pbpsite.rules.systems.ezarion.stats import DEFENCE_STATS
from pbpsite.rules.working import NO_WORKING, Working, noted, terms_of

HINTS = {
    "tank": "Roll Resolve to stop the damage, but not the effects.",
    "dodge": "Roll Acrobatics to escape both the damage and the effects.",
}


def best(defender: Combatant) -> str:
    """With equal stats a dodge is better, as it also avoids effects."""
    return "tank" if defender.stat("resolve") > defender.stat("acrobatics") else "dodge"


def needed(settings: Settings, attack: Attack) -> int:
    """The least total that holds against it."""
    return attack.total + 1 if settings.ties == "attacker" else attack.total


def prospect(state: Battle, attack: Attack, bonus: int) -> str:
    if attack.sure:
        return "This attack cannot miss."
    return rolls.prospect(state, bonus, needed(state.settings, attack))


def offers(state: Battle, defender: Combatant) -> Iterator[Offer]:
    attack, better = state.hits_on(defender)[0], best(defender)
    for way in sorted(DEFENCE_STATS, key=lambda way: way != better):
        bonus = rolls.bonus(defender, DEFENCE_STATS[way], "defence")
        yield Offer(
            way,
            way.capitalize(),
            partial(defend, way=way),
            group="Defend",
            cost=f"Roll d{state.settings.die}{plus(bonus)}",
            hint=f"{HINTS[way]} {prospect(state, attack, bonus)}",
            rule="defending",
            default=way == better,
        )


def defend(play: Game, defender: Combatant, way: str) -> None:
    attack = play.state.hits_on(defender)[0]
    attack.defence = way
    roll = rolls.throw(play, _modifiers(play, defender, way))
    play.say(f"{defender.name} rolls to {way}.", roll.working(defender))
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

    @cache
    def outcome_of(face: int) -> Hashable:
        """All misses are alike, and only physical damage depends on the margin."""
        hits = [(attack, _hits(play.state.settings, attack, roll)) for attack, roll in thrown(face)]
        return tuple((hit, face if hit and attack.physical else None) for attack, hit in hits)

    sides = play.state.settings.die

    def against_a_one(pair: int) -> int:
        attacking, defending = divmod(pair - 1, sides)
        return 1 + defending - attacking

    if rolls.counts_as_one(play):
        face = against_a_one(play.roll(sides**2, lambda pair: outcome_of(against_a_one(pair))))
    else:
        face = play.roll(sides, outcome_of)
    for attack, roll in thrown(face):
        stand(play, attack, roll)


def _modifiers(play: Game, defender: Combatant, way: str) -> Roll:
    return rolls.modifiers(play, defender, DEFENCE_STATS[way], "defence")


def _hits(settings: Settings, attack: Attack, roll: Roll) -> bool:
    return attack.sure or roll.total < needed(settings, attack)


def _miss(play: Game, attack: Attack, roll: Roll) -> None:
    dodged = attack.defence == "dodge"
    attack.damage, attack.riders = Fraction(0), [] if dodged else attack.threats
    outcome = f"dodges {attack.title}" if dodged else f"tanks {attack.title} and takes no damage"
    play.say(
        f"{attack.target} {outcome}.",
        noted(f"{roll.total} against {attack.total}", *_both(play, attack)),
        "miss",
    )
    saves.move_on(play, attack)


def _hit(play: Game, attack: Attack, roll: Roll) -> None:
    working = _damage(play, attack, roll).of(*_both(play, attack))
    damage = working.value
    play.landed(attack.source, attack.target, damage)
    play.state[attack.target].last_hit_by = attack.source
    attack.due = [rider for rider in attack.riders if rider.on != attack.target]
    attack.damage, attack.riders = Fraction(damage), attack.threats
    # The damage is told once: as it lands, or here if saves hold it up or there is none.
    if attack.riders or not damage:
        outcome = f". Its {damage} damage lands after the saves" if damage else ", and deals no damage"
        play.say(f"{attack.title} hits {attack.target}{outcome}.", working)
        working = NO_WORKING
    saves.move_on(play, attack, working)


def _both(play: Game, attack: Attack) -> tuple[Combatant, Combatant]:
    return play.state[attack.source], play.state[attack.target]


def _damage(play: Game, attack: Attack, roll: Roll) -> Working:
    """Physical damage is the margin, with bonuses and armour. A spell's never varies."""
    times = f" × {show(attack.multiplier)}" if attack.multiplier != 1 else ""
    if not attack.physical:
        fixed = max(0, half_up(attack.damage * attack.multiplier))
        contest = Working(fixed, f"{attack.total} against {roll.total}")
        return contest.step(show(attack.damage) + times).equals() if times else contest
    margin = _margin(attack, roll)
    text = f"({margin.text}){times}" if times else margin.text
    armour = terms_of((-by, source) for by, source in rolls.terms(play, play.state[attack.target], "armour"))
    damage = margin.saying(text, half_up(margin.value * attack.multiplier)) + armour
    return damage.equals(max(0, damage.value))


def _margin(attack: Attack, roll: Roll) -> Working:
    start = Working(attack.total, f"{attack.total} attack").plus(-roll.total, "defence")
    bonuses = terms_of(attack.bonuses)
    margin = (start if start.value >= 0 else noted("0 for a sure hit")) + bonuses
    return margin.plus(attack.damage - bonuses.value, "GM's correction")
