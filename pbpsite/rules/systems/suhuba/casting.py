"""Casting a spell: Flare and the elements, healing, Repel and the buffs."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pbpsite.rules import offers as common
from pbpsite.rules.numbers import count, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.state import Effect
from pbpsite.rules.systems.suhuba import actions, ailments, reach, spells
from pbpsite.rules.systems.suhuba.actions import COSTS, FULL, HALF
from pbpsite.rules.systems.suhuba.rolls import bonus
from pbpsite.rules.systems.suhuba.sheet import BONUSES
from pbpsite.rules.systems.suhuba.spells import BUFFS, ELEMENTS, FLARE, HEALING_DIVISORS, SPELLS, Spell
from pbpsite.rules.systems.suhuba.state import AILMENT, Battle, Fighter, Game, Hit
from pbpsite.rules.systems.suhuba.strikes import Strike


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    if fighter.sheet.magic_user:
        for spell in sorted([*fighter.sheet.carried, FLARE], key=lambda spell: not spell.offensive):
            yield _offer(state, fighter, spell)


def spells_with(fighter: Fighter, uses: int, *, offensive: bool) -> dict[str, str]:
    """The carried spells that can pay for something else. Flare never can."""
    return {
        spell.key: spell.name
        for spell in fighter.sheet.carried
        if fighter.uses_left(spell) >= uses and (spell.offensive or not offensive)
    }


def spend_uses(play: Game, fighter: Fighter, spell: Spell, text: str, uses: int = 1) -> None:
    if spell.uses is None:
        play.say(text)
        return
    fighter.used[spell.name] += uses
    play.say(text, f"{fighter.uses_left(spell)} of {count(spell.uses, 'use')} left")


def _offer(state: Battle, fighter: Fighter, spell: Spell) -> Offer:
    halves = HALF if spell.family == "heal" else FULL
    if spell.offensive:
        enemies = state.enemies(fighter)
        barred = actions.bars(enemies, lambda enemy: reach.by_spell(state, fighter, enemy))
        aim = actions.aim(enemies, barred, spell.targets if len(enemies) > 1 else 1)
        why_not = actions.why_not_attack(state, fighter, halves) or actions.nobody(aim)
    else:
        team = state.team(fighter)
        most = spell.targets if len(team) > 1 else 1
        aim = common.targets(team, most, barred=actions.about_to_fall(state), default=fighter)
        aim = replace(aim, ordered=False)  # one roll serves every ally alike
        why_not = actions.why_not(state, fighter, halves)
    left = fighter.uses_left(spell)
    return Offer(
        "cast",
        spell.name,
        actions.costing(halves, _cast),
        {"targets": aim},
        fixed={"spell": spell.key},
        why_not=f"{spell.name} has no uses left." if spell.uses and not left else why_not,
        group="Spells",
        cost=COSTS[halves] + (f", {left} left" if spell.uses else ""),
        hint=_hint(spell, fighter.sheet.stage),
        rule="elements" if spell.offensive else "support",
        attack=spell.offensive,
    )


def _hint(spell: Spell, stage: int) -> str:
    if spell is FLARE:
        return "A magic attack at three quarters strength that never runs out."
    if status := ELEMENTS.get(spell.family):
        needs = spells.STATUS_NEEDS.get(stage)
        return f"A magic attack, with {status.threat} on {needs} or more." if needs else "A magic attack."
    if divisor := HEALING_DIVISORS.get(spell.family):
        return f"Restores (d20 + Magic) / {divisor} HP."
    if buff := BUFFS.get(spell.family):
        return f"Up to +3 {' and '.join(BONUSES[stat] for stat in buff.stats)} for {buff.turns} turns."
    return f"A total of {spells.REPEL_NEEDS} ends ailments and keeps them off for {spells.REPEL_TURNS} turns."


def _cast(play: Game, caster: Fighter, spell: str, targets: list[str]) -> None:
    cast, chosen = SPELLS.get(spell, FLARE), [play.state[name] for name in targets]
    on = "" if targets == [caster.name] else f" on {', '.join(targets)}"
    spend_uses(play, caster, cast, f"{caster.name} casts {cast.name}{on}.")
    if cast is FLARE:
        Strike(play, caster, cast.name, "magic", strength=spells.FLARE_STRENGTH).roll(chosen)
    elif cast.offensive:
        _element(play, caster, cast.family, chosen)
    elif cast.family in HEALING_DIVISORS:
        _heal(play, caster, cast.family, chosen)
    else:
        _ward(play, caster, cast.family, chosen)


def _element(play: Game, caster: Fighter, element: str, targets: list[Fighter]) -> None:
    hits = Strike(play, caster, element.title(), "magic").roll(targets)
    needs = spells.STATUS_NEEDS.get(caster.sheet.stage)
    if needs and not targets[0].effect(AILMENT):
        _roll_status(play, caster, element, needs, hits[0] if hits else None)


def _roll_status(play: Game, caster: Fighter, element: str, needs: int, first_hit: Hit | None) -> None:
    status, spell = ELEMENTS[element], f"{caster.name}'s {element.title()}"
    face = play.roll(20, lambda face: bool(first_hit) and face >= needs)
    working = f"Status die {face}, needing {needs} and a hit"
    if not first_hit or face < needs:
        play.say(f"{spell} has no further effect.", working)
        return
    play.say(f"{spell} brings {status.threat}.", working)
    if not status.on_caster:
        first_hit.element = element
    elif caster.standing:
        ailments.afflict(play, caster, ailments.status_effect(element, caster.name))


def _heal(play: Game, caster: Fighter, family: str, targets: list[Fighter]) -> None:
    added, divisor, face = bonus(play, caster, "magic", "rolls"), HEALING_DIVISORS[family], play.roll(20)
    healing, working = Fraction(max(0, face + added.value), divisor), added.over(face, divisor)
    if percent := play.stat(caster, "healing"):
        healing, working = healing * Fraction(max(0, 100 + percent), 100), f"{working}, {percent:+}%"
    for target in targets:
        play.system.heal(
            play, target, healing, f"{caster.name}'s {family.title()}", f"{working} = {show(healing)}"
        )


def _ward(play: Game, caster: Fighter, family: str, targets: list[Fighter]) -> None:
    added, face, buff = bonus(play, caster, "magic", "rolls"), play.roll(20), BUFFS.get(family)
    total, name = face + added.value, family.title()
    needs = min(spells.BUFF_NEEDS.values()) if buff else spells.REPEL_NEEDS
    tiers = ", ".join(f"{lowest} for +{by}" for by, lowest in sorted(spells.BUFF_NEEDS.items()))
    working = f"{added.on(face)}, needing {tiers if buff else needs}"
    if total < needs:
        play.say(f"{caster.name}'s {name} fails.", working, "miss")
        return
    play.say(f"{caster.name}'s {name} works.", working)
    for target in targets:
        if buff:
            by = max(by for by, lowest in spells.BUFF_NEEDS.items() if total >= lowest)
            effect = Effect(
                name=name, source=caster.name, stats=dict.fromkeys(buff.stats, by), turns=buff.turns
            )
            effect.fresh = target is caster
            ailments.afflict(play, target, effect)
        else:
            ailments.repel(play, caster, target)
