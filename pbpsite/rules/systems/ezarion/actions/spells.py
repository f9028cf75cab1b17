"""The spells on a sheet. Their damage is fixed, and their mana is spent whether or not they land."""

from collections.abc import Iterator
from fractions import Fraction

from pbpsite.rules.abilities import Cost
from pbpsite.rules.battle.sides import some_of
from pbpsite.rules.catalog import riders
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import attacks
from pbpsite.rules.systems.ezarion.sheets import wording
from pbpsite.rules.systems.ezarion.sheets.gear import Spell
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game


def offers(state: Battle, caster: Combatant) -> Iterator[Offer]:
    mana = caster.pools["mana"].now
    for spell in caster.sheet.spells:
        aim = attacks.at_enemies if spell.hostile else attacks.at_friends
        shortfall = f"{spell.name} costs {spell.mana} mana, and {show(mana)} is left."
        yield Offer(
            "cast",
            spell.name,
            _cast,
            {"targets": aim(state, caster, spell.most_targets)},
            fixed={"spell": spell.name},
            why_not=shortfall if spell.mana > mana else "",
            group="Spell",
            cost=f"{spell.mana} mana" if spell.mana else "",
            hint=_hint(spell) + wording.carrying(spell.effect),
            rule="spells",
            attack=spell.hostile,
        )


def _hint(spell: Spell) -> str:
    if spell.hostile:
        return f"Roll Focus. A hit deals {spell.damage or 'no'} damage."
    return f"Restores {spell.healing} HP, and needs no roll." if spell.healing else "Needs no roll."


def _cast(play: Game, caster: Combatant, spell: str, targets: list[str]) -> None:
    known = next(each for each in caster.sheet.spells if each.name == spell)
    chosen = [play.state[name] for name in targets]
    play.say(f"{caster.name} casts {spell}{'' if chosen == [caster] else f' on {some_of(targets)}'}.")
    if known.mana:
        play.system.catalog.spend(play, caster, Cost("mana", known.mana))
    if known.hostile:
        bolts = [_bolt(caster, known, target) for target in chosen]
        attacks.launch(play, caster, bolts, attacks.aim(play, caster, "spell"))
    else:
        _aid(play, caster, known, chosen)


def _bolt(caster: Combatant, spell: Spell, target: Combatant) -> Attack:
    return Attack(
        source=caster.name,
        target=target.name,
        name=spell.name,
        physical=False,
        damage=Fraction(spell.damage),
        riders=attacks.carried(spell.effect, caster, target),
    )


def _aid(play: Game, caster: Combatant, spell: Spell, friends: list[Combatant]) -> None:
    for friend in friends:
        if spell.healing:
            play.system.heal(play, friend, spell.healing, spell.name)
        riders.land(play, attacks.carried(spell.effect, caster, friend))
    play.state.acted = True
