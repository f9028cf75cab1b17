"""The combo builder's running totals. They come from the same sums as the attack, without its dice."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.shin.actions import attacks
from pbpsite.rules.systems.shin.combat import chain, path
from pbpsite.rules.systems.shin.combat.chain import Link
from pbpsite.rules.systems.shin.combat.damage import Strike
from pbpsite.rules.systems.shin.combat.volley import Volley
from pbpsite.rules.systems.shin.sheets.moves import Move, recited
from pbpsite.rules.systems.shin.state import FOCUS, Battle, Combatant
from pbpsite.rules.working import noted


def combo(state: Battle, user: Combatant, move_to: int | None = None, **declared: Any) -> list[LogLine]:
    links = chain.read(state, user, **declared)
    volley = _gathered(state, user, move_to, links)
    return [
        _tally(volley, links),
        *_damage(volley),
        *_uncounted(links),
        *_spared(links, declared["targets"]),
        *_overlooked(state, user, links),
    ]


def cast(
    state: Battle, user: Combatant, spell: str, targets: list[str], move_to: int | None = None
) -> list[LogLine]:
    links = attacks.lone_spell(state, user, spell, targets)
    return list(_damage(_gathered(state, user, move_to, links)))


def _gathered(state: Battle, user: Combatant, move_to: int | None, links: Sequence[Link]) -> Volley:
    volley = Volley(state, user, path.destination(state, user, move_to), Combatant.stat)
    for link in links:
        if isinstance(link.technique, Ability):
            _add_what_is_certain(volley, link.technique, link.targets)
        else:
            volley.add(link.technique, link.targets)
    return volley


def _tally(volley: Volley, links: Sequence[Link]) -> LogLine:
    user, focused = volley.user, bool(volley.user.effect(FOCUS))
    left = chain.budget(user) - sum(link.cost for link in links)
    so_far = "Damage so far: " + ", ".join(
        f"{volley.damage_to(volley.state[name], critical=focused).value} on {name}" for name in volley.strikes
    )
    working = noted(so_far, user, *(volley.state[name] for name in volley.strikes))
    if left < 0:
        return LogLine.of(f"{user.name} is {-left} cc over budget.", working, "miss")
    return LogLine.of(f"{user.name} has {left} cc left to spend.", working)


def _damage(volley: Volley) -> Iterator[LogLine]:
    for name, strikes in volley.strikes.items():
        target = volley.state[name]
        plain, doubled = (volley.damage_to(target, critical=each).value for each in (False, True))
        amount = f"{plain} damage, {doubled} on a critical"
        if volley.user.effect(FOCUS):
            amount = f"{doubled} damage, focused"
        hits = recited(map(_with_its_power, strikes))
        yield LogLine.of(
            f"On {name}: {hits}.", noted(f"{amount}; {name} has {show(target.hp)} HP", volley.user, target)
        )


def _with_its_power(strike: Strike) -> str:
    if strike.falloff is None or strike.falloff == 1:
        return strike.name
    return f"{strike.name} ({show(100 * strike.falloff)}% at this distance)"


def _uncounted(links: Sequence[Link]) -> Iterator[LogLine]:
    for name in dict.fromkeys(link.technique.name for link in links if _has_more(link)):
        yield LogLine(f"The effects of {name} are not in these sums.")


def _spared(links: Sequence[Link], targets: Sequence[str]) -> Iterator[LogLine]:
    hit = {target.name for link in links for target in link.targets}
    if spared := [name for name in targets if name not in hit]:
        yield LogLine(f"Nothing in this combo hits {', '.join(spared)}.")


def _overlooked(state: Battle, user: Combatant, links: Sequence[Link]) -> Iterator[LogLine]:
    """A Radius takes in only the targets listed, and it is easy to list too few."""
    for link in {link.technique.name: link for link in links}.values():
        if isinstance(link.technique, Move) and link.technique.radius and link.targets:
            awake = [each for each in path.nearest(state, user) if not (each.dormant or each in link.targets)]
            more = path.caught(state, user, [*link.targets, *awake], link.technique.radius)[
                len(link.targets) :
            ]
            if names := ", ".join(each.name for each in more):
                yield LogLine(f"{link.technique.name} can also hit {names}, if you add them to the targets.")


def _add_what_is_certain(volley: Volley, ability: Ability, targets: Sequence[Combatant]) -> None:
    sure = (boost.multiplier for boost in ability.boosts if boost.chance == 100 and boost.save is None)
    multiplier = prod(sure, start=Fraction(1))
    for target in targets if ability.attack else ():
        volley.add_entry(ability, target, multiplier)


def _has_more(link: Link) -> bool:
    technique = link.technique
    return isinstance(technique, Ability) and (
        bool(technique.blocks)
        or any(boost.chance < 100 or boost.save is not None for boost in technique.boosts)
    )
