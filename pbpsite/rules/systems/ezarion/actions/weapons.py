"""The physical attacks on offer: each weapon, then none."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.battle.sides import some_of
from pbpsite.rules.inputs.fields import Choice, Field, options
from pbpsite.rules.numbers import plus
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import attacks, hands
from pbpsite.rules.systems.ezarion.sheets import wording
from pbpsite.rules.systems.ezarion.sheets.gear import Weapon
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Game
from pbpsite.rules.systems.ezarion.stats import ATTACK_STATS, STATS

BARE = {"melee": "Unarmed", "ranged": "Throw something"}


def armed_offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    for weapon in sorted(fighter.sheet.weapons, key=lambda weapon: weapon.name not in fighter.held):
        for style in filter(weapon.suits, BARE):
            aim = attacks.at_enemies(state, fighter, weapon.most_targets)
            yield Offer(
                style,
                f"{weapon.name}, {style}" if weapon.style == "either" else weapon.name,
                partial(_strike, style),
                {"targets": aim, **_offhand(fighter, weapon, style)},
                fixed={"weapon": weapon.name},
                why_not=hands.why_not(fighter, weapon),
                group="Attack",
                hint=_armed_hint(fighter, weapon, style),
                rule="gear",
                attack=True,
            )


def bare_offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    for style, label in BARE.items():
        yield Offer(
            style,
            label,
            partial(_strike, style),
            {"targets": attacks.at_enemies(state, fighter)},
            fixed={"weapon": None},
            group="Attack",
            hint=_hint(style),
            rule="attacking",
            attack=True,
        )


def _strike(
    style: str,
    play: Game,
    attacker: Combatant,
    targets: list[str],
    weapon: str | None,
    offhand: str | None = None,
) -> None:
    weapons = hands.named(attacker.sheet, [weapon, offhand])
    modifiers = attacks.aim(play, attacker, style, attacks.ready(play, attacker, weapons))
    means = f" with {' and '.join(each.name for each in weapons)}" if weapons else ""
    play.say(f"{attacker.name} makes a {style} attack on {some_of(targets)}{means}.")
    name = "double strike" if offhand else weapon or f"{style} attack"
    blows = [attacks.blow(play, attacker, play.state[target], name, weapons) for target in targets]
    attacks.launch(play, attacker, blows, modifiers)


def _offhand(fighter: Combatant, weapon: Weapon, style: str) -> dict[str, Field]:
    others = [other for other in fighter.sheet.weapons if other is not weapon and other.suits(style)]
    if not others or weapon.name not in fighter.pairable:
        return {}
    barred = {other.name: why for other in others if (why := hands.why_not_paired(fighter, other))}
    free = options([other.name for other in others if other.name not in barred])
    hint = "Adds its effect, but not its bonuses."
    return {"offhand": Choice("Strike with a second weapon", free, barred=barred, optional=True, help=hint)}


def _hint(style: str, roll: int = 0, damage: int = 0) -> str:
    stat = STATS[ATTACK_STATS[style]]
    return f"Roll {stat}{plus(roll)}. A hit deals the gap between the totals{plus(damage)}."


def _armed_hint(fighter: Combatant, weapon: Weapon, style: str) -> str:
    drawing = "" if weapon.name in fighter.held else "Draw it, dropping whatever is in the way. "
    return drawing + _hint(style, weapon.roll, weapon.damage) + wording.carrying(weapon.effect)
