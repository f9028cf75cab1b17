"""The guard, which the rulebook calls Initiative Defend: a stance taken before the attack comes."""

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import DIE, PIERCE, divided, modifier
from pbpsite.rules.working import Working

GUARD = "guard"


def why_not(state: Battle, fighter: Combatant) -> str:
    if not state.settings.guard:
        return "Guarding is not allowed in this battle."
    return f"A GM has barred {fighter.name} from guarding." if fighter.guard_banned else ""


def take(play: Game, fighter: Combatant, using: str) -> None:
    state = play.state
    play.say(f"({fighter.name} prepares an Initiative Defend{using and f' with {using}'}.)")
    effects.add(play, fighter, Effect(name="Guard", kind=GUARD, note=f"pierced by a natural {PIERCE}-{DIE}"))
    fighter.guard_until = state.post + 1 if state.settings.guard_lasts == "next_post" else None


def drop(play: Game, fighter: Combatant) -> None:
    effects.end(play, fighter, lambda effect: effect.kind == GUARD)


def stands_against(attacker: Combatant, target: Combatant) -> bool:
    return attacker.side != target.side and target.effect(GUARD) is not None


def open_post(play: Game, poster: Combatant) -> None:
    """Count the post that this turn belongs to, and drop the guards that do not reach it."""
    state = play.state
    if not (poster.npc and state.npc_posting):
        state.post += 1
    state.npc_posting = poster.npc
    for fighter in state.fighters:
        if fighter.guard_until is None:
            if stands_against(poster, fighter):
                fighter.guard_until = state.post
        elif fighter.guard_until < state.post:
            drop(play, fighter)


def piercing_damage(state: Battle, stat: int, label: str) -> Working:
    if state.settings.pierce_damage == "half_strength":
        return divided(f"{stat} {label}", stat, 2)
    return divided(f"{modifier(stat)} {label} modifier", modifier(stat), 2)
