"""The target field of an attack's form, and the target and walk that the form opens with."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pbpsite.rules.battle.sides import some_of
from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.offers import targets
from pbpsite.rules.systems.shin import chain, path
from pbpsite.rules.systems.shin.chain import GmAction
from pbpsite.rules.systems.shin.moves import Move, Spell
from pbpsite.rules.systems.shin.state import Battle, Combatant


def enemies(state: Battle, fighter: Combatant, most: int | None = 1) -> Several:
    """Nearest first. On a field each says where it stands, as the picture may have scrolled away."""
    found = path.nearest(state, fighter)
    field = targets(found, most) if found[1:] else targets(found, default=found[0])
    if not state.settings.field:
        return field
    return replace(field, options={each.name: f"{each.name}, at {each.position} ft" for each in found})


def for_a_combo(state: Battle, fighter: Combatant, deeds: Iterable[GmAction]) -> Several:
    """It takes further targets only if one of `deeds` could go on to them."""
    wide = [deed.name for deed in deeds if chain.spreads(state, deed)]
    field = enemies(state, fighter, None if wide else 1)
    if field.most == 1 or not wide:
        return field
    return replace(field, help=f"The first takes the opener. The others are for {some_of(wide)}.")


def opening(state: Battle, fighter: Combatant, deed: Move | Spell) -> tuple[dict[str, Any], str]:
    """A target, awake if possible, and the shortest walk that reaches it; or why none can be reached."""
    reach = path.SPELL_RANGE if isinstance(deed, Spell) else fighter.sheet.wielded.range
    found = path.nearest(state, fighter)
    for target in sorted(found, key=lambda enemy: enemy.dormant):
        spot = path.approach(state, fighter, target, reach)
        if path.distance(state, spot, target) <= reach:
            walk = {"move_to": None if spot == fighter.position else spot} if state.settings.field else {}
            return {"targets": [target.name], **walk}, ""
    spot = path.approach(state, fighter, found[0], reach)
    reason = chain.out_of_reach(state, fighter, spot, deed, found[0])
    return {}, reason if spot == fighter.position else f"Even after a walk, {reason}"
