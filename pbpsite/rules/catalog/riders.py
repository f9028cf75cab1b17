"""Each block's result as data, and the one place where it is applied."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from pbpsite.rules import abilities
from pbpsite.rules.battle import effects
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Effect, Fighter, Rider
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.working import Working


def make(
    ability: abilities.Ability, block: abilities.Block, amount: Working, user: Fighter, on: Fighter
) -> Rider:
    rider = Rider(name=ability.name, on=on.name, when=block.when, working=amount.text, about=[*amount.about])
    effect = Effect(name=ability.name, source=user.name, fresh=on is user)
    value = Fraction(amount.value)
    match block:
        case abilities.Damage():
            rider.damage = value
        case abilities.Healing():
            rider.healing, rider.pool, rider.revives = value, block.pool, block.revives
        case abilities.Cure():
            rider.cures, rider.revives = block.effect, ability.revives  # it lands before the healing does
        case abilities.StatChange():
            effect.stats, effect.turns, effect.harmful = {block.stat: block.by}, block.turns, block.by < 0
            effect.fresh &= not block.this_turn
            rider.effect = effect
        case abilities.OverTime():
            effect.name, effect.turns, effect.harmful = (
                block.name or ability.name,
                block.turns,
                not block.heals,
            )
            setattr(effect, "healing" if block.heals else "damage", value)
            rider.effect = effect
        case abilities.LostAction():
            effect.loses, effect.turns, effect.harmful = block.loses, block.turns, True
            rider.effect = effect
    return rider


def land(play: Play[Any], riders: Iterable[Rider], *conditions: str) -> None:
    """Apply the riders of a hit that has landed and met these further conditions."""
    for rider in riders:
        bearer = play.state[rider.on]
        reachable = bearer.standing or (rider.revives and not bearer.gone)
        if reachable and rider.when in (abilities.HIT, *conditions):
            _apply(play, rider, bearer)


def working(play: Play[Any], rider: Rider) -> Working:
    return Working(
        rider.damage, rider.working, tuple(rider.about or (each.name for each in play.state.fighters))
    )


def _apply(play: Play[Any], rider: Rider, bearer: Fighter) -> None:
    if rider.damage and play.system.can_be_hurt(bearer):
        play.system.hurt(play, bearer, rider.damage, rider.name, working(play, rider))
    if rider.healing:
        play.system.heal(play, bearer, rider.healing, rider.name, working(play, rider), rider.pool)
    if rider.effect:
        play.system.catalog.afflict(play, bearer, rider.effect)
    if rider.cures:
        effects.end(
            play, bearer, lambda effect: fold(effect.name) == fold(rider.cures) and not effect.passive
        )
    elif rider.cures is not None:
        effects.end(play, bearer, lambda effect: effect.harmful and not effect.passive)
