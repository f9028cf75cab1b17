"""Settling pending hits, which opens their target's turn."""

from collections.abc import Iterable
from fractions import Fraction

from pbpsite.rules.battle import effects, stored
from pbpsite.rules.battle.play import Play
from pbpsite.rules.catalog import riders
from pbpsite.rules.numbers import show
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.suhuba.combat import ailments
from pbpsite.rules.systems.suhuba.state import AIDED, Battle, Fighter, Game, Hit
from pbpsite.rules.working import noted

WHOLE, HALVED, AVOIDED = Fraction(1), Fraction(1, 2), Fraction(0)  # the share that a dodge lets through
UNDODGED, EARNED = "undodged", "earned"  # conditions that a catalog block may ask for


def land(play: Game, hit: Hit, share: Fraction = WHOLE) -> Fraction:
    """Commit the share of a hit that a dodge let through. Returns the damage that its target took."""
    state, target = play.state, play.state[hit.target]
    state.pending.remove(hit)
    damage, told = _damage(play, hit, share)
    working = noted(told, target)
    cause = f"{hit.source}'s {hit.name}"
    if damage and (helper := _helper(state, target)):
        damage, working = damage / 2, working.saying(f"{told or show(damage)}, split by Aid Another")
        play.system.hurt(play, helper, damage, f"{cause}, aiding {target.name}", working)
    if damage or share:
        play.landed(hit.source, hit.target, damage)
        play.system.hurt(play, target, damage, cause, working)
    if damage:
        state.now.hurt_by.append(hit.source)
    if share and hit.element and target.standing:
        ailments.afflict(play, target, ailments.status_effect(hit.element, hit.source))
    if share:
        met = {UNDODGED: share == WHOLE, EARNED: hit.earned}
        riders.land(play, hit.riders, *(condition for condition, holds in met.items() if holds))
    return damage


def take(play: Game, fighter: Fighter) -> None:
    """Accept every hit that is left. Burns and the like then tick, once a turn."""
    while hits := play.state.hits_on(fighter):
        land(play, hits[0])
    if not play.state.now.ticked:
        play.state.now.ticked = True
        effects.tick(play, fighter)


def take_early(play: Game, fighters: Iterable[Fighter]) -> None:
    """For looking ahead: each fighter opens their turn now, and dodges nothing."""
    for fighter in fighters:
        play.state.now.ticked = False
        take(play, fighter)


def due(state: Battle, fighter: Fighter) -> bool:
    """Whether a hit or a burn is still to be taken this turn."""
    burning = any(effect.damage and not effect.fresh for effect in fighter.effects)
    return bool(state.hits_on(fighter)) or (burning and not state.now.ticked)


def rehearsal(system: AnySystem, state: Battle) -> Game:
    """A copy of the battle to take hits in. Taking them draws no dice."""
    return Play(system, stored.copy(state), _no_dice)


def _no_dice(_sides: int) -> int:
    raise AssertionError("Taking a hit drew a die.")


def _damage(play: Game, hit: Hit, share: Fraction) -> tuple[Fraction, str]:
    damage, steps = hit.damage * share + hit.sure, []
    if share != WHOLE:
        steps.append("halved by the dodge" if share else "dodged")
    if hit.sure:
        steps.append(f"+ {show(hit.sure)} undodgeable")
    if percent := play.stat(play.state[hit.target], "damage_taken"):
        damage *= Fraction(max(0, 100 + percent), 100)
        steps.append(f"{percent:+}% damage taken")
    return damage, ", ".join([show(hit.damage), *steps]) if steps else ""


def _helper(state: Battle, fighter: Fighter) -> Fighter | None:
    aid = fighter.effect(AIDED)
    return state[aid.source] if aid and state[aid.source].standing else None
