"""Mind Alteration, and so who counts as friend or foe."""

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game

ALLY, SHIELD, DISARM = "ally", "shield", "disarm"
MODES = {ALLY: "Turn them into an ally", SHIELD: "Make them a human shield", DISARM: "Disarm them"}
NOTES = {ALLY: "fights for {}", SHIELD: "human shield for {}", DISARM: "disarmed by {}"}


def describe(mode: str, source: str) -> str:
    return f"{NOTES[mode].format(source)} until damaged"


def altered(mode: str, source: str) -> Effect:
    return Effect(
        name=MOVES["mind"].name, kind=mode, source=source, note=describe(mode, source), harmful=True
    )


def alter(play: Game, fighter: Combatant, mode: str, source: str) -> None:
    fighter.effects = [each for each in fighter.effects if each.kind not in MODES]
    effects.add(play, fighter, altered(mode, source))


def release(play: Game, fighter: Combatant) -> None:
    effects.end(play, fighter, lambda effect: effect.kind in MODES)


def hold_on(fighter: Combatant) -> Effect | None:
    return next((each for each in fighter.effects if each.kind in MODES), None)


def hold_when_acting(state: Battle, fighter: Combatant) -> Effect | None:
    """Acting on your own turn takes the pending hits first, and they may make or break the hold."""
    hold = hold_on(fighter)
    for hit in state.hits_on(fighter) if state.has_turn(fighter) else ():
        if hit.harm:
            hold = None
        if hit.mode:
            hold = altered(hit.mode, hit.source)
    return hold


def loyalty(state: Battle, fighter: Combatant, actor: Combatant) -> str:
    """The side that a fighter is on when `actor` acts. A summon follows its owner."""
    hold = hold_when_acting(state, fighter) if fighter is state.master(actor) else hold_on(fighter)
    if hold and hold.kind == ALLY:
        return state[hold.source].side
    return loyalty(state, state[fighter.owner], actor) if fighter.owner else fighter.side


def friends(state: Battle, fighter: Combatant) -> list[Combatant]:
    """Those whom they may help, themselves included."""
    side = loyalty(state, fighter, fighter)
    return [each for each in state.standing() if side in (each.side, loyalty(state, each, fighter))]


def foes(state: Battle, fighter: Combatant) -> list[Combatant]:
    return [each for each in state.fighters if may_attack(state, fighter, each)]


def may_attack(state: Battle, fighter: Combatant, other: Combatant) -> bool:
    """Someone who has been turned is fair game for both sides."""
    if not other.standing or (other.owner or other.name) == (fighter.owner or fighter.name):
        return False
    hold = hold_when_acting(state, fighter)
    if hold and hold.kind == SHIELD and hold.source == other.name:
        return False
    side = loyalty(state, fighter, fighter)
    return other.side != side or loyalty(state, other, fighter) != side


def spared(state: Battle, fighter: Combatant, allowed: list[Combatant]) -> dict[str, str]:
    """The usual enemies who are not among `allowed`, with the reason."""
    names = {each.name for each in allowed}
    return {
        each.name: f"Mind Alteration keeps {fighter.name} from attacking {each.name}."
        for each in state.enemies(fighter)
        if each.name not in names
    }


def is_disarmed(state: Battle, fighter: Combatant) -> bool:
    hold = hold_when_acting(state, fighter)
    return hold is not None and hold.kind == DISARM


def human_shield(state: Battle, hit: Attack) -> Combatant | None:
    for each in state.standing():
        hold = each.effect(SHIELD)
        if hold and hold.source == hit.target and each.name not in (hit.source, hit.master):
            return each
    return None
