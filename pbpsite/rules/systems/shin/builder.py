"""The two attack offers: the combo builder, and a spell on its own."""

from dataclasses import replace
from typing import Any

from pbpsite.rules.catalog.entries import Ability, Cost
from pbpsite.rules.catalog.offers import spent
from pbpsite.rules.fields import Choice, Field, Group, Rows, Several, options
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.shin import attacks, chain, path, preview
from pbpsite.rules.systems.shin.moves import FINISHER_COST, OPENER, Move, Spell
from pbpsite.rules.systems.shin.state import Battle, Combatant

MOST_LINKS = 50


def combo(system: AnySystem, state: Battle, fighter: Combatant) -> Offer:
    fields = {
        **path.walk_field(state, fighter),
        "targets": _aim(state, fighter),
        "moves": _moves(system, state, fighter),
    }
    suggested, why_not = _opening(state, fighter, OPENER)
    return Offer(
        "combo",
        "Combo",
        attacks.combo,
        fields | _finisher(system, state, fighter),
        suggested=suggested,
        why_not=why_not,
        group="Attack",
        cost=f"up to {chain.budget(fighter)} cc",
        hint="A free Atk ×2 opener, then as many moves as your Dex pays for.",
        rule="combos",
        attack=True,
        preview=preview.combo,
    )


def cast(system: AnySystem, state: Battle, fighter: Combatant, spell: Spell) -> Offer:
    enemies = path.nearest(state, fighter)
    lone = enemies[0] if len(enemies) == 1 else None
    suggested, too_far = _opening(state, fighter, spell)
    return Offer(
        "cast",
        spell.name,
        attacks.cast,
        {
            **path.walk_field(state, fighter),
            "targets": targets(enemies, 1 if lone else spell.targets, default=lone),
        },
        fixed={"spell": spell.name},
        suggested=suggested,
        why_not=_short_of_sp(system, fighter, spell) or too_far,
        group="Attack",
        cost=f"{spell.sp} Sp",
        hint=f"{spell.summary}, as the whole turn.",
        rule="magic",
        attack=True,
        preview=preview.cast,
    )


def _aim(state: Battle, fighter: Combatant) -> Several:
    enemies = path.nearest(state, fighter)
    if len(enemies) == 1:
        return targets(enemies, default=enemies[0])
    deeds = (*chain.linkable(state, fighter).values(), *fighter.sheet.spells)
    if not (fighter.staged or any(map(chain.spreads, deeds))):
        return targets(enemies)
    hint = "The first takes the opener. A Radius move or a wide spell goes on to the others."
    return replace(targets(enemies, None), help=hint)


def _opening(state: Battle, fighter: Combatant, deed: Move | Spell) -> tuple[dict[str, Any], str]:
    """The nearest target and the shortest walk that reaches it; or why none does."""
    reach = path.SPELL_RANGE if isinstance(deed, Spell) else fighter.sheet.wielded.range
    target = path.nearest(state, fighter)[0]
    spot = path.approach(state, fighter, target, reach)
    if reason := chain.out_of_reach(state, fighter, spot, deed, target):
        return {}, reason if spot == fighter.position else f"Even after moving, {reason}"
    walk = {"move_to": None if spot == fighter.position else spot} if state.settings.field else {}
    return {"targets": [target.name], **walk}, ""


def _moves(system: AnySystem, state: Battle, fighter: Combatant) -> Rows:
    known, dex = chain.linkable(state, fighter), chain.budget(fighter)
    reasons = {name: _unusable(system, fighter, deed) for name, deed in known.items()}
    barred = {name: reason for name, reason in reasons.items() if reason}
    details = {name: _details(deed) for name, deed in known.items() if name not in barred}
    friendly = any(
        isinstance(deed, Ability) and deed.targets in ("ally", "anyone") for deed in known.values()
    )
    aims = [each.name for each in (*path.nearest(state, fighter), *(state.team(fighter) if friendly else ()))]
    row: dict[str, Field] = {"move": Choice("Move", options(details), details=details, barred=barred)}
    if len(aims) > 1:
        row["target"] = Choice("Target", options(aims), optional=True, blank_label="First target")
    hint = f"Up to {dex} cc in all. Repeats are allowed."
    return Rows("Moves", Group("Move", row), most=MOST_LINKS, steps=True, help=hint)


def _details(deed: Move | Ability) -> str:
    cost = f"{chain.price(deed, 'cc')} cc"
    return f"{cost}\n{deed.summary}" if isinstance(deed, Move) else cost


def _unusable(system: AnySystem, fighter: Combatant, deed: Move | Ability) -> str:
    return (
        spent(system, fighter, deed)
        if isinstance(deed, Ability)
        else beyond_dex(fighter, deed.name, deed.cost)
    )


def beyond_dex(fighter: Combatant, name: str, cost: int) -> str:
    dex = chain.budget(fighter)
    return f"{name} costs {cost} cc, and Dex is {dex}." if cost > dex else ""


def _short_of_sp(system: AnySystem, fighter: Combatant, spell: Spell) -> str:
    return system.catalog.shortfall(fighter, Cost("sp", spell.sp))


def _finisher(system: AnySystem, state: Battle, fighter: Combatant) -> dict[str, Field]:
    spells, enemies = fighter.sheet.spells, path.nearest(state, fighter)
    if not spells:
        return {}
    too_slow = beyond_dex(fighter, "A finisher", FINISHER_COST)
    barred = {
        spell.name: why for spell in spells if (why := too_slow or _short_of_sp(system, fighter, spell))
    }
    labels = {
        each.name: f"{each.name} ({each.sp} Sp: {each.summary})" for each in spells if each.name not in barred
    }
    cost = f"Costs {FINISHER_COST} cc as well as its Sp."
    fields: dict[str, Field] = {
        "spell": Choice(
            "Finish with a spell", labels, barred=barred, optional=True, blank_label="No spell", help=cost
        )
    }
    if labels and len(enemies) > 1:
        names = options([enemy.name for enemy in enemies])
        fields["spell_targets"] = Several(
            "Aim the spell at", names, advanced=True, help="By default, the targets above."
        )
    return fields
