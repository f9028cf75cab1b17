"""The combo builder's running totals. They come from the same sums as the attack, without its dice."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from pbpsite.rules.catalog.entries import Ability
from pbpsite.rules.log import LogLine
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.shin import attacks, chain, path
from pbpsite.rules.systems.shin.chain import Link
from pbpsite.rules.systems.shin.state import FOCUS, Battle, Combatant
from pbpsite.rules.systems.shin.volley import Volley


def combo(state: Battle, user: Combatant, move_to: int | None = None, **declared: Any) -> list[LogLine]:
    links = chain.read(state, user, **declared)
    volley = _gathered(state, user, move_to, links)
    reached = {target.name for link in links for target in link.targets}
    spared = [name for name in declared["targets"] if name not in reached]
    notes = [LogLine(f"Nothing reaches {', '.join(spared)} yet. Aim a move there.")] if spared else []
    return [_tally(volley, links), *_damage(volley, links), *notes]


def cast(
    state: Battle, user: Combatant, spell: str, targets: list[str], move_to: int | None = None
) -> list[LogLine]:
    links = attacks.lone_spell(state, user, spell, targets)
    return list(_damage(_gathered(state, user, move_to, links), links))


def _gathered(state: Battle, user: Combatant, move_to: int | None, links: Sequence[Link]) -> Volley:
    volley = Volley(state, user, path.destination(state, user, move_to), Combatant.stat)
    for link in links:
        if isinstance(link.deed, Ability):
            _add_what_is_certain(volley, link.deed, link.targets)
        else:
            volley.add(link.deed, link.targets)
    return volley


def _tally(volley: Volley, links: Sequence[Link]) -> LogLine:
    user, focused = volley.user, bool(volley.user.effect(FOCUS))
    left = chain.budget(user) - sum(link.cost for link in links)
    so_far = "Damage so far: " + ", ".join(
        f"{volley.damage_to(volley.state[name], critical=focused).value} on {name}" for name in volley.strikes
    )
    if left < 0:
        return LogLine(f"{user.name} is {-left} cc over budget.", so_far, tone="miss")
    return LogLine(f"{user.name} has {left} Dex left.", so_far)


def _damage(volley: Volley, links: Sequence[Link]) -> Iterator[LogLine]:
    for name, strikes in volley.strikes.items():
        target = volley.state[name]
        plain, doubled = (volley.damage_to(target, critical=each).value for each in (False, True))
        amount = f"{plain} damage, {doubled} on a critical"
        if volley.user.effect(FOCUS):
            amount = f"{doubled} damage, focused"
        hp = f"{name} has {show(target.hp)} HP"
        yield LogLine(f"On {name}: {', '.join(strike.name for strike in strikes)}.", f"{amount}; {hp}")
    for name in dict.fromkeys(link.deed.name for link in links if _has_more(link)):
        yield LogLine(f"{name}'s other effects are not counted here.")


def _add_what_is_certain(volley: Volley, ability: Ability, targets: Sequence[Combatant]) -> None:
    sure = (boost.multiplier for boost in ability.boosts if boost.chance == 100 and boost.save is None)
    multiplier = prod(sure, start=Fraction(1))
    for target in targets if ability.attack else ():
        volley.entry(ability, target, multiplier)


def _has_more(link: Link) -> bool:
    deed = link.deed
    return isinstance(deed, Ability) and (
        bool(deed.blocks) or any(boost.chance < 100 or boost.save is not None for boost in deed.boosts)
    )
