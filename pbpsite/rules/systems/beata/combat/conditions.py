"""The effects that moves leave behind."""

from fractions import Fraction

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.beata.combat import mind
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game

LASTING_WEAKNESS = "lasting_weaken"  # the kind of Weakening that Healing leaves alone


def left_by(key: str, source: str) -> Effect:
    """The effect of a move, lasting as long as the move says."""
    move = MOVES[key]
    effect = Effect(name=move.name, kind=key, source=source, turns=move.turns)
    match key:
        case "cheap" | "immobilize":
            effect.name, effect.kind, effect.loses = "Stun", "stun", "turn"
        case "weaken":
            effect.stats = {"damage": -charts.WEAKENING}
        case "boost":
            effect.stats = {"martial_damage": charts.BOOST}
        case "environment":
            effect.stats, effect.clock = {"gift_damage": charts.BOOST}, source
        case "accuracy":
            effect.note = "hits go straight to HP"
        case "evade":
            effect.note = f"attackers need {charts.FINDS_EVADER_ON}+ on a d10"
        case "dazzle":
            effect.note = f"needs {charts.SHAKES_OFF_ON}+ on a d10 to move"
    return effect


def inflict(play: Game, fighter: Combatant, hit: Attack) -> None:
    """What a landed hit does besides damage."""
    if hit.mode:
        mind.alter(play, fighter, hit.mode, hit.source)
    elif hit.move and MOVES[hit.move].turns:
        effect = left_by(hit.move, hit.source)
        effect.harmful, effect.damage = True, Fraction(hit.tick)
        if hit.move == "weaken":
            fighter.effects = [each for each in fighter.effects if not is_weakening(each)]
            set_curable(effect, curable=hit.curable)
        afflict(play, fighter, effect)


def afflict(play: Game, fighter: Combatant, effect: Effect) -> None:
    if effect.loses and effect.source != fighter.name and (why := stun_proof(play.state, fighter)):
        play.say(why)
    else:
        effects.add(play, fighter, effect)


def stun_proof(state: Battle, fighter: Combatant) -> str:
    if state.settings.stun_lock == "barred" and fighter.just_stunned:
        return f"{fighter.name} has just lost a turn to a stun, and stun locks are barred."
    return ""


def is_weakening(effect: Effect) -> bool:
    return effect.kind in ("weaken", LASTING_WEAKNESS)


def set_curable(weakening: Effect, *, curable: bool) -> None:
    weakening.kind, weakening.note = (
        ("weaken", "") if curable else (LASTING_WEAKNESS, "Healing cannot end it")
    )


def cure(play: Game, fighter: Combatant) -> None:
    """Healing ends any damage that comes every turn, and a Weakening that allows it."""
    effects.end(
        play, fighter, lambda effect: effect.kind == "weaken" or (effect.harmful and effect.damage > 0)
    )
