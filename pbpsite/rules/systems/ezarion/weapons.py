"""The physical attacks on offer: each weapon, then none."""

from collections.abc import Iterator

from pbpsite.rules.fields import Choice, Field, options
from pbpsite.rules.numbers import signed
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion import aims, attacks, hands
from pbpsite.rules.systems.ezarion.gear import Weapon
from pbpsite.rules.systems.ezarion.state import Battle, Combatant
from pbpsite.rules.systems.ezarion.stats import ATTACK_STATS, STATS

BARE = {"melee": "Unarmed", "ranged": "Throw something"}
STRIKES = {style: attacks.striking(style) for style in BARE}


def armed_offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    for weapon in sorted(fighter.sheet.weapons, key=lambda weapon: weapon.name not in fighter.held):
        for style in filter(weapon.suits, BARE):
            aim = aims.at_enemies(state, fighter, weapon.most_targets)
            yield Offer(
                style,
                f"{weapon.name}, {style}" if weapon.style == "either" else weapon.name,
                STRIKES[style],
                {"targets": aim, **_offhand(fighter, weapon, style)},
                fixed={"weapon": weapon.name},
                why_not=hands.why_not(fighter, weapon),
                group="Attack",
                hint=_hint(fighter, weapon, style),
                rule="gear",
                attack=True,
            )


def bare_offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    for style, label in BARE.items():
        yield Offer(
            style,
            label,
            STRIKES[style],
            {"targets": aims.at_enemies(state, fighter)},
            fixed={"weapon": None},
            group="Attack",
            hint=f"Roll {STATS[ATTACK_STATS[style]]}; the damage is what you win by.",
            rule="attacking",
            attack=True,
        )


def _offhand(fighter: Combatant, weapon: Weapon, style: str) -> dict[str, Field]:
    others = [other for other in fighter.sheet.weapons if other is not weapon and other.suits(style)]
    if not others or weapon.name not in fighter.pairable:
        return {}
    barred = {other.name: why for other in others if (why := hands.why_not_paired(fighter, other))}
    free = options([other.name for other in others if other.name not in barred])
    hint = "Adds its effect, but not its bonuses."
    return {"offhand": Choice("Strike with a second weapon", free, barred=barred, optional=True, help=hint)}


def _hint(fighter: Combatant, weapon: Weapon, style: str) -> str:
    roll = STATS[ATTACK_STATS[style]] + (f" {signed(weapon.roll)}" if weapon.roll else "")
    damage = f" {signed(weapon.damage)}" if weapon.damage else ""
    effect = f", and it carries {weapon.effect.name}" if weapon.effect else ""
    opening = "Roll" if weapon.name in fighter.held else "Draw it, dropping whatever is in the way, and roll"
    return f"{opening} {roll}; the damage is what you win by{damage}{effect}."
