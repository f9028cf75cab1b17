"""Whom an attack or a spell may be aimed at."""

from collections.abc import Sequence
from dataclasses import replace

from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.offers import targets
from pbpsite.rules.systems.ezarion.state import Battle, Combatant


def at_enemies(state: Battle, fighter: Combatant, most: int | None = None) -> Several:
    enemies = state.enemies(fighter)
    return _field(state, enemies, most, enemies[0] if len(enemies) == 1 else None)


def at_friends(state: Battle, fighter: Combatant, most: int | None) -> Several:
    return _field(state, state.team(fighter), most, fighter)


def _field(
    state: Battle, candidates: Sequence[Combatant], most: int | None, default: Combatant | None
) -> Several:
    """One target, unless the gear says more. One roll serves them all, so their order is not asked."""
    most = most or state.settings.most_targets
    limit = f"Up to {most}." if most and 1 < most < len(candidates) else ""
    return replace(targets(candidates, most, default=default), ordered=False, help=limit)
