"""The attack offers: the combo builder, a ready-made combo, and a spell on its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pbpsite.rules.abilities import Ability, Cost
from pbpsite.rules.battle.sides import some_of
from pbpsite.rules.catalog.offers import remaining, spent
from pbpsite.rules.inputs.fields import Choice, Field, Group, Rows, Several, options
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.shin.actions import attacks, preview
from pbpsite.rules.systems.shin.combat import chain, path
from pbpsite.rules.systems.shin.combat.chain import Technique
from pbpsite.rules.systems.shin.sheets.moves import FINISHER_COST, OPENER, Move, Spell, recited
from pbpsite.rules.systems.shin.state import Battle, Combatant

_attack = partial(Offer, group="Attack", attack=True)


def offers(system: AnySystem, state: Battle, fighter: Combatant) -> Iterator[Offer]:
    yield _combo(system, state, fighter)
    if moves := chain.quickest(state, fighter):
        yield _quick_combo(state, fighter, moves)
    for spell in fighter.sheet.spells:
        yield _cast(system, state, fighter, spell)


def _combo(system: AnySystem, state: Battle, fighter: Combatant) -> Offer:
    techniques = (*chain.linkable(state, fighter).values(), *fighter.sheet.spells)
    affordable = [
        technique for technique in techniques if chain.price(technique, "cc") <= chain.budget(fighter)
    ]
    suggested, why_not = _opening(state, fighter, OPENER)
    return _attack(
        "combo",
        "Combo",
        attacks.combo,
        {
            **path.walk_field(state, fighter),
            "targets": _combo_targets(state, fighter, affordable),
            "moves": _moves(system, state, fighter),
            **_finisher(system, state, fighter),
        },
        suggested=suggested,
        why_not=why_not,
        cost=f"up to {chain.budget(fighter)} cc",
        hint=f"A free {OPENER.summary} opener, then as many moves as your Dex pays for.",
        rule="combos",
        preview=preview.combo,
    )


def _quick_combo(state: Battle, fighter: Combatant, moves: list[Move]) -> Offer:
    """The commonest turn, which would otherwise cost a tap for every move."""
    rows = [{"move": move.name} for move in moves]
    repeated = recited(move.name for move in moves)
    suggested, why_not = _opening(state, fighter, OPENER)
    return _attack(
        "quick_combo",
        "Quick combo",
        partial(attacks.combo, moves=rows),
        {**path.walk_field(state, fighter), "targets": _combo_targets(state, fighter, moves[:1])},
        suggested=suggested,
        why_not=why_not,
        cost=repeated,
        hint=f"The free opener, then {repeated}.",
        rule="combos",
        preview=partial(preview.combo, moves=rows),
    )


def _cast(system: AnySystem, state: Battle, fighter: Combatant, spell: Spell) -> Offer:
    suggested, too_far = _opening(state, fighter, spell)
    return _attack(
        "cast",
        spell.name,
        attacks.cast,
        {**path.walk_field(state, fighter), "targets": _nearest_first(state, fighter, spell.targets)},
        fixed={"spell": spell.name},
        suggested=suggested,
        why_not=_short_of_sp(system, fighter, spell) or too_far,
        cost=f"{spell.sp} Sp",
        hint=f"{spell.summary}. Cast alone, it takes the turn.",
        rule="magic",
        preview=preview.cast,
    )


def _moves(system: AnySystem, state: Battle, fighter: Combatant) -> Rows:
    known, dex = chain.linkable(state, fighter), chain.budget(fighter)
    reasons = {name: _unusable(system, fighter, technique) for name, technique in known.items()}
    barred = {name: reason for name, reason in reasons.items() if reason}
    details = {name: _details(fighter, technique) for name, technique in known.items() if name not in barred}
    friendly = any(
        isinstance(technique, Ability) and technique.targets in ("ally", "anyone")
        for technique in known.values()
    )
    aims = [each.name for each in (*path.nearest(state, fighter), *(state.team(fighter) if friendly else ()))]
    row: dict[str, Field] = {"move": Choice("Move", options(details), details=details, barred=barred)}
    if len(aims) > 1:
        # Left blank, a friendly entry goes to its user.
        usual = "Usual target" if friendly else "First target"
        row["target"] = Choice("Target", options(aims), optional=True, blank_label=usual)
    hint = f"Add any of these, as often as you like, up to {dex} cc in all." if details else "None to add."
    return Rows("Moves", Group("Move", row), most=chain.MOST_LINKS, steps=True, help=hint)


def _details(fighter: Combatant, technique: Move | Ability) -> str:
    """A fact to a line, since three buttons share a phone's width."""
    more = (
        technique.summary.replace(", ", "\n")
        if isinstance(technique, Move)
        else remaining(fighter, technique)
    )
    return f"{chain.price(technique, 'cc')} cc\n{more}".strip()


def _unusable(system: AnySystem, fighter: Combatant, technique: Move | Ability) -> str:
    if isinstance(technique, Ability):
        return spent(system, fighter, technique)
    return chain.beyond_dex(fighter, technique.name, technique.cost)


def _short_of_sp(system: AnySystem, fighter: Combatant, spell: Spell) -> str:
    return system.catalog.shortfall(fighter, Cost("sp", spell.sp))


def _finisher(system: AnySystem, state: Battle, fighter: Combatant) -> dict[str, Field]:
    spells = fighter.sheet.spells
    if not spells:
        return {}
    too_slow = chain.beyond_dex(fighter, "A closing spell", FINISHER_COST)
    barred = {
        spell.name: why for spell in spells if (why := too_slow or _short_of_sp(system, fighter, spell))
    }
    details = {spell.name: spell.details for spell in spells if spell.name not in barred}
    fields: dict[str, Field] = {
        "spell": Choice(
            "Finish with a spell",
            options(details),
            details=details,
            barred=barred,
            optional=True,
            blank_label="No spell",
            advanced=not details,
            help=f"It costs {FINISHER_COST} cc as well as its Sp." if details else "",
        )
    }
    enemies = _nearest_first(state, fighter).options
    if details and len(enemies) > 1:
        hint = "By default, the targets above."
        fields["spell_targets"] = Several("Aim the spell at", enemies, advanced=True, help=hint)
    return fields


def _nearest_first(state: Battle, fighter: Combatant, most: int | None = 1) -> Several:
    """Nearest first. On a field each says where it stands, as the picture may have scrolled away."""
    found = path.nearest(state, fighter)
    field = targets(found, most) if found[1:] else targets(found, default=found[0])
    if not state.settings.field:
        return field
    return replace(field, options={each.name: f"{each.name}, at {each.position} ft" for each in found})


def _combo_targets(state: Battle, fighter: Combatant, techniques: Iterable[Technique]) -> Several:
    """It takes further targets only if one of `techniques` could go on to them."""
    wide = [technique.name for technique in techniques if chain.spreads(state, technique)]
    field = _nearest_first(state, fighter, None if wide else 1)
    if field.most == 1 or not wide:
        return field
    return replace(field, help=f"The first takes the opener. The others are for {some_of(wide)}.")


def _opening(state: Battle, fighter: Combatant, technique: Move | Spell) -> tuple[dict[str, Any], str]:
    """A target, awake if possible, and the shortest walk that reaches it; or why none can be reached."""
    reach = path.SPELL_RANGE if isinstance(technique, Spell) else state.weapon_of(fighter).range
    found = path.nearest(state, fighter)
    for target in sorted(found, key=lambda enemy: enemy.dormant):
        spot = path.approach(state, fighter, target, reach)
        if path.distance(state, spot, target) <= reach:
            walk = {"move_to": None if spot == fighter.position else spot} if state.settings.field else {}
            return {"targets": [target.name], **walk}, ""
    spot = path.approach(state, fighter, found[0], reach)
    reason = chain.out_of_reach(state, fighter, spot, technique, found[0])
    return {}, reason if spot == fighter.position else f"Even after a walk, {reason}"
