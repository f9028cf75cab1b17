"""Casting a spell, and what Flare and the elements do."""

from collections.abc import Iterator
from dataclasses import replace

from pbpsite.rules import offers as common
from pbpsite.rules.battle import sides
from pbpsite.rules.numbers import count
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, FULL, HALF
from pbpsite.rules.systems.suhuba.combat import ailments, reach, support
from pbpsite.rules.systems.suhuba.combat.strikes import Strike
from pbpsite.rules.systems.suhuba.sheets import spells
from pbpsite.rules.systems.suhuba.sheets.sheet import BONUSES
from pbpsite.rules.systems.suhuba.sheets.spells import BUFFS, ELEMENTS, FLARE, HEALING_DIVISORS, SPELLS, Spell
from pbpsite.rules.systems.suhuba.state import AILMENT, Battle, Fighter, Game, Hit
from pbpsite.rules.working import noted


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
    play.say(text, noted(f"{fighter.uses_left(spell)} of {count(spell.uses, 'use')} left", fighter))


def _offer(state: Battle, fighter: Fighter, spell: Spell) -> Offer:
    halves = HALF if spell.family == "heal" else FULL
    if spell.offensive:
        enemies = state.enemies(fighter)
        barred = reach.bars(enemies, lambda enemy: reach.by_spell(state, fighter, enemy))
        aim = reach.aim(enemies, barred, spell.targets if len(enemies) > 1 else 1)
        why_not = turn.why_not_attack(state, fighter, halves) or reach.nobody(aim)
    else:
        team = state.team(fighter)
        most = spell.targets if len(team) > 1 else 1
        aim = common.targets(team, most, barred=reach.about_to_fall(state), default=fighter)
        aim = replace(aim, ordered=False)  # one roll serves every ally alike
        why_not = turn.why_not(state, fighter, halves)
    left = fighter.uses_left(spell)
    return Offer(
        "cast",
        spell.name,
        turn.costing(halves, _cast),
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
        return (
            f"A magic attack, with {status.threat} if a third die shows {needs} or more."
            if needs
            else "A magic attack."
        )
    if divisor := HEALING_DIVISORS.get(spell.family):
        return f"Restores (d20 + Magic) / {divisor} HP."
    if buff := BUFFS.get(spell.family):
        stats, least = " and ".join(BONUSES[stat] for stat in buff.stats), spells.BUFF_NEEDS[1]
        return f"If a d20 plus Magic reaches {least}: +1 to +3 {stats} for {buff.turns} turns."
    return f"If a d20 plus Magic reaches {spells.REPEL_NEEDS}: no ailments for {spells.REPEL_TURNS} turns."


def _cast(play: Game, caster: Fighter, spell: str, targets: list[str]) -> None:
    cast, chosen = SPELLS.get(spell, FLARE), [play.state[name] for name in targets]
    on = "" if targets == [caster.name] else f" on {sides.some_of(targets)}"
    spend_uses(play, caster, cast, f"{caster.name} casts {cast.name}{on}.")
    if cast is FLARE:
        Strike(play, caster, cast.name, "magic", strength=spells.FLARE_STRENGTH).roll(chosen)
    elif cast.offensive:
        _element(play, caster, cast.family, chosen)
    elif cast.family in HEALING_DIVISORS:
        support.heal(play, caster, cast.family, chosen)
    elif cast.family in BUFFS:
        support.buff(play, caster, cast.family, chosen)
    else:
        support.repel(play, caster, chosen)


def _element(play: Game, caster: Fighter, element: str, targets: list[Fighter]) -> None:
    hits = Strike(play, caster, element.title(), "magic").roll(targets)
    needs = spells.STATUS_NEEDS.get(caster.sheet.stage)
    if needs and not targets[0].effect(AILMENT):
        _roll_status(play, caster, element, needs, hits[0] if hits else None)


def _roll_status(play: Game, caster: Fighter, element: str, needs: int, first_hit: Hit | None) -> None:
    status, spell = ELEMENTS[element], f"{caster.name}'s {element.title()}"
    face = play.roll(20, lambda face: bool(first_hit and status.damage) and face >= needs)
    working = f"Third die {face}, {f'needing {needs}' if first_hit else 'which counts only on a hit'}"
    if not first_hit or face < needs:
        play.say(f"{spell} does not bring {status.threat}.", noted(working, caster))
        return
    play.say(f"{spell} brings {status.threat}.", noted(working, caster))
    if not status.on_caster:
        first_hit.element = element
    elif caster.standing:
        ailments.afflict(play, caster, ailments.status_effect(element, caster.name))
