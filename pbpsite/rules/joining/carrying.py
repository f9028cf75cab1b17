"""What a fighter takes from one battle into the next: pools as they were left, and conditions that linger."""

from typing import Any

from msgspec import structs

from pbpsite.rules.battle import effects, stored
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.commands import Carried, Entrant
from pbpsite.rules.numbers import show
from pbpsite.rules.system import AnySystem


def of(system: AnySystem, fighter: Fighter) -> Carried:
    """Whoever left the battle on their feet is not out."""
    life = fighter.pools.get(system.pool_to_heal())
    walked_away = fighter.gone and (life is None or life.now > 0)
    return Carried(
        pools={key: pool for key, pool in fighter.pools.items() if system.carries_pool(key)},
        effects=[each for each in fighter.effects if not each.passive and system.carries_effect(each)],
        out="" if walked_away else fighter.out,
    )


def put_on(system: AnySystem, fighter: Fighter, carried: Carried) -> None:
    """The sheet and the rules may have changed since. A full pool stays full, and none overflows."""
    for key, left in carried.pools.items():
        if (pool := fighter.pools.get(key)) and system.carries_pool(key):
            pool.now = pool.most if left.now >= left.most else min(left.now, pool.most)
    # Whoever caused or timed a condition is not in this battle.
    fighter.effects += [
        structs.replace(stored.copy(each), source=fighter.name, clock="", fresh=False)
        for each in carried.effects
        if system.carries_effect(each)
    ]
    system.carried_in(fighter)


def announce(play: Play[Any], entrant: Entrant, fighter: Fighter) -> None:
    if entrant.carried and (words := in_words(play.system, of(play.system, fighter))):
        play.say(f"{fighter.name} carries from the last battle: {words}.")


def in_words(system: AnySystem, carried: Carried) -> str:
    """Empty for someone who is unharmed."""
    if carried.out:
        return f"{carried.out.capitalize()} until a rest"
    labels = system.display.pools
    pools = [
        f"{labels.get(key, key)} at {show(pool.now)}"
        for key, pool in carried.pools.items()
        if pool.now < pool.most and key not in system.display.unseen
    ]
    described = ((each.name, effects.describe(system, each)) for each in carried.effects)
    return ", ".join([*pools, *(f"{name} ({details})" if details else name for name, details in described)])
