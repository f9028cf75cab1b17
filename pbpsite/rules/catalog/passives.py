"""Stat changes that last the whole battle."""

from collections.abc import Collection
from typing import Any

from pbpsite.rules.abilities import Ability, Passive
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Effect, Fighter


def apply(play: Play[Any], newcomers: list[Fighter]) -> None:
    """Give newcomers everyone's passives, and everyone theirs."""
    new = {fighter.name for fighter in newcomers}
    for source in play.state.standing():
        for ability in source.abilities:
            bestow(play, source, ability, only=None if source.name in new else new)


def bestow(play: Play[Any], source: Fighter, ability: Ability, only: Collection[str] | None = None) -> None:
    """One entry's passives, on all whom they reach or `only` on some."""
    if play.system.catalog.unmet(source.sheet, ability):
        return
    for passive in ability.passives:
        for bearer in _bearers(play, source, passive):
            if only is None or bearer.name in only:
                effect = Effect(name=ability.name, source=source.name, stats={passive.stat: passive.by})
                effect.passive, effect.harmful = True, passive.by < 0
                bearer.effects.append(effect)


def _bearers(play: Play[Any], source: Fighter, passive: Passive) -> list[Fighter]:
    groups: dict[str, list[Fighter]] = {
        "self": [source],
        "team": play.state.team(source),
        "enemies": play.state.enemies(source),
    }
    return groups[passive.on]
