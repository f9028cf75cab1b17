"""Why a move cannot be made now, in a player's words. Nothing means that it can."""

from pbpsite.rules.numbers import count
from pbpsite.rules.systems.beata.combat import hits, mind
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Battle, Combatant


def on_move(state: Battle, fighter: Combatant, move: Move) -> str:
    """The move's own limits, whatever the state of the turn."""
    if move.rank == "gift" and (why := _beyond_gift(fighter, move)):
        return why
    if move.once and fighter.used.get(move.name):
        return f"{move.name} can be used only once a fight."
    if turns := fighter.turns_until(move.name):
        return f"{move.name} is ready in {count(turns, 'turn')}."
    if move.not_twice and move.key in (*fighter.last_moves, *fighter.turn.moves):
        return f"{move.name} cannot be used twice in a row."
    if move.weapon and mind.is_disarmed(state, fighter):
        return f"{fighter.name} is disarmed."
    return ""


def _beyond_gift(fighter: Combatant, move: Move) -> str:
    forms = fighter.sheet.forms_for(move.key)
    if move.key not in fighter.allowed:
        return f"{fighter.name}'s gift does not allow {move.name}."
    if fighter.level("gift") < move.level:
        return f"{move.name} needs {charts.RANKS['gift']} {move.level}."
    if forms and fighter.form not in forms:
        return f"{move.name} needs a Transformation into {' or '.join(forms)} first."
    return ""


def helpless(fighter: Combatant) -> str:
    if fighter.loses("turn"):
        return f"{fighter.name} is stunned."
    return f"{fighter.name} is too dazzled to move." if fighter.turn.dazed else ""


def no_move(fighter: Combatant) -> str:
    spent = fighter.turn.spent
    return helpless(fighter) or (spent and f"{fighter.name} has already spent this move on {spent}.")


def no_defence(state: Battle, fighter: Combatant) -> str:
    if state.settings.defence_uses_move:
        return no_move(fighter)
    return helpless(fighter) or ("There is only one free defence a turn." if fighter.turn.defended else "")


def dazzled(fighter: Combatant) -> str:
    if fighter.effect("dazzle") and not fighter.turn.dazzle_rolled:
        return f"{fighter.name} must first roll to shake off the Dazzle."
    return ""


def on_defending(state: Battle, fighter: Combatant) -> str:
    return no_defence(state, fighter) or dazzled(fighter)


def on_acting(state: Battle, fighter: Combatant) -> str:
    """A move takes the pending hits first, so it is refused if they would leave no move to make."""
    if why := no_move(fighter) or dazzled(fighter):
        return why
    pending = state.hits_on(fighter) if state.has_turn(fighter) else []
    if any(hit.stuns for hit in pending):
        return f"The incoming stun would cost {fighter.name} this move. Answer it or take it."
    if dazzle_incoming(state, fighter):
        return f"A Dazzle is incoming. Answer it, or take it and roll to see whether {fighter.name} can move."
    return fatal(state, fighter)


def dazzle_incoming(state: Battle, fighter: Combatant) -> bool:
    """One that would call for a roll on this turn."""
    incoming = state.has_turn(fighter) and any(hit.move == "dazzle" for hit in state.hits_on(fighter))
    return incoming and not fighter.turn.dazzle_rolled


def fatal(state: Battle, fighter: Combatant) -> str:
    if state.has_turn(fighter) and hits.would_defeat(fighter, state.hits_on(fighter)):
        return f"The incoming damage would defeat {fighter.name} first. Answer it or take it."
    return ""
