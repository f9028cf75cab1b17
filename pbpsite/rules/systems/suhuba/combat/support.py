"""What the support spells do: Heal and Life, Repel, and the three buffs."""

from fractions import Fraction

from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.suhuba.combat import ailments
from pbpsite.rules.systems.suhuba.sheets.spells import BUFF_NEEDS, BUFFS, HEALING_DIVISORS, REPEL_NEEDS
from pbpsite.rules.systems.suhuba.state import Fighter, Game
from pbpsite.rules.systems.suhuba.stats import bonus, shared_out
from pbpsite.rules.working import Working


def heal(play: Game, caster: Fighter, family: str, targets: list[Fighter]) -> None:
    (added, face), divisor = _roll(play, caster), HEALING_DIVISORS[family]
    healing = shared_out(added, face, divisor)
    if percent := play.stat(caster, "healing"):
        healing = healing.then(f", {percent:+}%", healing.value * Fraction(max(0, 100 + percent), 100))
    for target in targets:
        cause = family.title() if target is caster else f"{caster.name}'s {family.title()}"
        play.system.heal(play, target, healing.value, cause, healing.equals())


def repel(play: Game, caster: Fighter, targets: list[Fighter]) -> None:
    added, face = _roll(play, caster)
    works = face + added.value >= REPEL_NEEDS
    _report(play, f"{caster.name}'s Repel", added.on(face).then(f", needing {REPEL_NEEDS}"), works=works)
    if works:
        for target in targets:
            ailments.repel(play, caster, target)


def buff(play: Game, caster: Fighter, family: str, targets: list[Fighter]) -> None:
    (added, face), name, spell = _roll(play, caster), family.title(), BUFFS[family]
    by = max((by for by, lowest in BUFF_NEEDS.items() if face + added.value >= lowest), default=0)
    tiers = ", ".join(f"{lowest} for +{by}" for by, lowest in BUFF_NEEDS.items())
    _report(play, f"{caster.name}'s {name}", added.on(face).then(f", needing {tiers}"), works=by > 0)
    if by:
        for target in targets:
            effect = Effect(name=name, source=caster.name, stats=dict.fromkeys(spell.stats, by))
            effect.turns, effect.fresh = spell.turns, target is caster
            ailments.afflict(play, target, effect)


def _roll(play: Game, caster: Fighter) -> tuple[Working, int]:
    return bonus(play.stat, caster, "magic", "rolls"), play.roll(20)


def _report(play: Game, spell: str, working: Working, *, works: bool) -> None:
    play.say(f"{spell} {'works' if works else 'fails'}.", working, "" if works else "miss")
