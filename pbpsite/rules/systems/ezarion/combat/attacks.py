"""Making an attack: whom it may be aimed at, and one roll, which each target then answers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from pbpsite.rules.abilities import HIT
from pbpsite.rules.battle.state import Effect, Rider
from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.offers import targets
from pbpsite.rules.systems.ezarion.combat import hands, rolls
from pbpsite.rules.systems.ezarion.sheets.gear import CarriedEffect, Weapon
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game, Roll, Term
from pbpsite.rules.systems.ezarion.stats import ATTACK_STATS


def carried(effect: CarriedEffect | None, source: Combatant, target: Combatant) -> list[Rider]:
    if effect is None:
        return []
    lasting = Effect(
        name=effect.name,
        source=source.name,
        harmful=target.side != source.side,
        stats={effect.stat: effect.by} if effect.stat and effect.by else {},
        damage=Fraction(effect.damage),
        loses="turn" if effect.stuns else "",
        turns=effect.turns,
        fresh=target is source,
    )
    return [Rider(name=effect.name, on=target.name, when=HIT, save=effect.save, effect=lasting)]


def blow(play: Game, attacker: Combatant, target: Combatant, name: str, weapons: Sequence[Weapon]) -> Attack:
    """A physical attack. With two weapons, the first gives the damage and both give their effects."""
    bonuses = rolls.terms(play, attacker, "damage") + [(weapon.damage, weapon.name) for weapon in weapons[:1]]
    return Attack(
        source=attacker.name,
        target=target.name,
        name=name,
        physical=True,
        bonuses=[(by, source) for by, source in bonuses if by],
        damage=Fraction(sum(by for by, _ in bonuses)),
        riders=[rider for weapon in weapons for rider in carried(weapon.effect, attacker, target)],
    )


def aim(play: Game, attacker: Combatant, style: str, gear: Iterable[Term] = ()) -> Roll:
    return rolls.modifiers(play, attacker, ATTACK_STATS[style], "attack", gear=gear)


def ready(play: Game, attacker: Combatant, weapons: Sequence[Weapon]) -> list[Term]:
    """Take the weapons in hand. Only the first one's roll bonus counts."""
    hands.draw(play, attacker, weapons)
    return [(weapon.roll, weapon.name) for weapon in weapons[:1]]


def launch(play: Game, attacker: Combatant, attacks: Sequence[Attack], modifiers: Roll) -> None:
    """The attacker decides about Luck before anyone defends."""
    roll = structs.replace(modifiers, face=1) if rolls.counts_as_one(play) else rolls.throw(play, modifiers)
    play.say(f"{attacker.name} rolls {roll.total} to hit.", roll.working(attacker))
    lucky = rolls.may_reroll(play, attacker, roll)
    for attack in attacks:
        attack.total = roll.total
        attack.stage, attack.open_roll = ("aim", roll) if lucky else ("defence", None)
        play.state.add_hit(attack)
    play.state.acted = True


def stand(play: Game, roll: Roll) -> None:
    """The attack roll is final. Only the change of face is applied, so that a GM's correction survives."""
    for attack in play.state.pending:
        if attack.stage == "aim" and attack.open_roll:
            attack.total += roll.face - attack.open_roll.face
            attack.stage, attack.open_roll = "defence", None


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
