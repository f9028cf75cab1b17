"""A fighter's catalog entries as offers."""

from collections.abc import Iterator
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.catalog import wording
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.numbers import capitalised, count
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.system import AnySystem


def ability_offers(system: AnySystem, state: AnyState, fighter: Fighter) -> Iterator[Offer]:
    catalog = system.catalog
    if not fighter.abilities or not catalog.may_use(state, fighter):
        return
    for ability in fighter.abilities:
        if not ability.usable:
            continue
        aim = _aim(system, state, fighter, ability)
        no_target = "" if aim.options else next(iter(aim.barred.values()), "There is nobody to aim it at.")
        yield Offer(
            "use",
            ability.name,
            _use,
            {"targets": aim, **catalog.fields(state, fighter, ability)},
            fixed={"ability": ability.name},
            why_not=spent(system, fighter, ability) or catalog.why_not(state, fighter, ability) or no_target,
            group=catalog.kinds[ability.kind],
            cost=_cost(system, fighter, ability),
            hint=" ".join(wording.what_it_does(system, ability)) or ability.text,
            rule=catalog.rule,
            secret=catalog.secret,
            attack=ability.targets == "enemy" and bool(ability.attack or ability.damage),
        )


def _cost(system: AnySystem, fighter: Fighter, ability: Ability) -> str:
    """Where every entry takes the same action, naming it tells nothing."""
    catalog = system.catalog
    price = [catalog.price(ability)] if len(catalog.actions) > 1 else catalog.costs(ability)
    return capitalised(", ".join(filter(None, [*price, remaining(fighter, ability)])))


def spent(system: AnySystem, fighter: Fighter, ability: Ability) -> str:
    """Why its uses, cooldown, requirements or costs rule it out."""
    if ability.quantity == 0:
        return f"{fighter.name} took every {ability.name} to another battle, and has none here."
    if uses_left(fighter, ability) == 0:
        return f"{fighter.name} has no {ability.name} left."
    if turns := fighter.turns_until(ability.name):
        return f"{ability.name} is ready in {count(turns, 'turn')}."
    shortfalls = filter(None, (system.catalog.shortfall(fighter, cost) for cost in ability.costs))
    return system.catalog.unmet(fighter.sheet, ability) or next(shortfalls, "")


def uses_left(fighter: Fighter, ability: Ability) -> int | None:
    limits = [limit for limit in (ability.uses, ability.quantity) if limit is not None]
    return max(0, min(limits) - fighter.used.get(ability.name, 0)) if limits else None


def remaining(fighter: Fighter, ability: Ability) -> str:
    if ability.quantity == 0:
        return "all in another battle"
    left = uses_left(fighter, ability)
    return "" if left is None else f"{left} left"


def _aim(system: AnySystem, state: AnyState, fighter: Fighter, ability: Ability) -> Several:
    present = [each for each in state.fighters if each.standing or (ability.revives and not each.gone)]
    candidates = {
        "self": [fighter],
        "enemy": state.enemies(fighter),
        "ally": [each for each in present if each.side == fighter.side],
        "anyone": present,
    }[ability.targets]
    names = {each.name for each in candidates}
    barred = {
        name: why for name, why in system.catalog.barred(state, fighter, ability).items() if name in names
    }
    open_to = [each for each in candidates if each.name not in barred]
    lone = open_to[0] if len(open_to) == 1 else None
    default = fighter if ability.targets in ("self", "ally") else lone
    return targets(candidates, ability.most_targets, barred=barred, default=default)


def _use(play: Play[Any], fighter: Fighter, ability: str, targets: list[str], **arguments: Any) -> None:
    entry = next(each for each in fighter.abilities if each.name == ability)
    Use(play, fighter, entry, [play.state[name] for name in targets], arguments).perform()
