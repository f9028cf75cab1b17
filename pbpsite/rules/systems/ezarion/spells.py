"""The spells on a sheet. Their damage is fixed, and their mana is spent whether or not they land."""

from collections.abc import Iterator
from fractions import Fraction

from pbpsite.rules.catalog import riders
from pbpsite.rules.catalog.entries import Cost
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion import aims, attacks
from pbpsite.rules.systems.ezarion.gear import Spell
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game


def offers(state: Battle, caster: Combatant) -> Iterator[Offer]:
    mana = caster.pools["mana"].now
    for spell in caster.sheet.spells:
        aim = aims.at_friends if spell.healing else aims.at_enemies
        shortfall = f"{spell.name} costs {spell.mana} mana, and {show(mana)} is left."
        yield Offer(
            "cast",
            spell.name,
            _cast,
            {"targets": aim(state, caster, spell.most_targets)},
            fixed={"spell": spell.name},
            why_not=shortfall if spell.mana > mana else "",
            group="Heal" if spell.healing else "Attack",
            cost=f"{spell.mana} mana" if spell.mana else "",
            hint=_hint(spell),
            rule="healing" if spell.healing else "spells",
            attack=not spell.healing,
        )


def _hint(spell: Spell) -> str:
    effect = f", with {spell.effect.name}" if spell.effect else ""
    if spell.healing:
        return f"Restores {spell.healing} HP{effect}, and needs no roll."
    return f"Roll Focus; a hit deals {spell.damage} damage{effect}."


def _cast(play: Game, caster: Combatant, spell: str, targets: list[str]) -> None:
    known = next(each for each in caster.sheet.spells if each.name == spell)
    chosen, deed = [play.state[name] for name in targets], f"casts {spell} on {', '.join(targets)}"
    if known.mana:
        play.system.catalog.spend(play, caster, Cost("mana", known.mana))
    if known.healing:
        play.say(f"{caster.name} {deed}.")
        _mend(play, caster, known, chosen)
    else:
        bolts = [_bolt(caster, known, target) for target in chosen]
        attacks.launch(play, caster, bolts, attacks.aim(play, caster, "spell"), deed)


def _bolt(caster: Combatant, spell: Spell, target: Combatant) -> Attack:
    return Attack(
        source=caster.name,
        target=target.name,
        name=spell.name,
        physical=False,
        damage=Fraction(spell.damage),
        riders=attacks.carried(spell.effect, caster, target),
    )


def _mend(play: Game, caster: Combatant, spell: Spell, friends: list[Combatant]) -> None:
    for friend in friends:
        play.system.heal(play, friend, spell.healing, spell.name)
        riders.land(play, attacks.carried(spell.effect, caster, friend))
    play.state.acted = True
