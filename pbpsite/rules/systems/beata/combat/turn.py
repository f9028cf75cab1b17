"""One turn: the Dazzle roll, the pending hits, the summons, one move, then the ticks."""

from pbpsite.rules.battle import effects, turns
from pbpsite.rules.battle.state import DRAW
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import facts, health, hits, limits, mind
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Battle, Combatant, Game, Turn


def start(play: Game, fighter: Combatant) -> None:
    for summon in play.state.summons(fighter):
        summon.may_strike = True
        if summon.effects:
            effects.count_down(play, summon, "start")
    if why := limits.no_move(fighter):
        play.say(why)


def end(play: Game, fighter: Combatant) -> None:
    """A summon has no turns of its own, so its effects run on its owner's."""
    for summon in play.state.summons(fighter):
        health.tick(play, summon)
        summon.just_stunned = summon.loses("turn") is not None
        if summon.effects:
            effects.count_down(play, summon, "end")
    fighter.last_moves = fighter.turn.moves or fighter.last_moves
    fighter.just_stunned = fighter.loses("turn") is not None
    fighter.turn = Turn()
    health.tick(play, fighter)


def record(fighter: Combatant, move: Move) -> None:
    """Count a move against its limits."""
    fighter.turn.moves.append(move.key)
    if move.once or move.every:
        fighter.use(move.name, move.every)


def make_move(play: Game, fighter: Combatant, move: Move, text: str, effect: str = "") -> None:
    """Take whatever is pending, and spend the turn on this move."""
    hits.take_all(play, fighter)
    record(fighter, move)
    fighter.turn.done = True
    play.say(text, facts={facts.EFFECT: effect} if effect else {})
    facts.note_move(play, fighter.name, move.name)


def give_up(play: Game, fighter: Combatant) -> None:
    hits.take_all(play, fighter)
    if not fighter.standing:
        return
    fighter.turn.done = True
    if limits.no_move(fighter):
        play.say(f"{fighter.name} ends the turn.")
    else:
        fighter.turn.moves.append("pass")  # chosen, so unlike a lost turn it resets "not twice in a row"
        play.say(f"{fighter.name} passes.")


def shake_off(play: Game, fighter: Combatant) -> None:
    if not fighter.effect("dazzle"):  # it is still pending
        hits.take_all(play, fighter)
        if not fighter.standing or limits.helpless(fighter):
            return
    fighter.turn.dazzle_rolled = True
    fighter.turn.dazed = not sees_straight(play, fighter)


def sees_straight(play: Game, fighter: Combatant) -> bool:
    clear, working = stats.d10(play, fighter, "shake_off", charts.SHAKES_OFF_ON)
    if clear:
        play.say(f"{fighter.name} fights through the Dazzle, and can move.", working, "good")
    else:
        play.say(
            f"{fighter.name} is too dazzled to move.", working, "miss", {facts.EFFECT: "too dazzled to move"}
        )
    return clear


def strikers(state: Battle, owner: Combatant) -> list[Combatant]:
    """The summons that can still strike on this turn."""
    ready = [each for each in state.summons(owner) if each.may_strike and not each.loses("turn")]
    return [each for each in ready if any(mind.may_attack(state, each, other) for other in state.fighters)]


def settle(play: Game) -> None:
    """Nobody is asked to post for a turn that leaves them nothing to decide."""
    state = play.state
    turns.move_on(play)
    while state.winner is None and state.turn_open and _is_finished(state, state[state.turn]):
        turns.end_turn(play)
        turns.move_on(play)
    if state.winner is not None:
        state.pending = []


def _is_finished(state: Battle, fighter: Combatant) -> bool:
    if fighter.turn.done:
        return True
    return bool(limits.no_move(fighter)) and not state.hits_on(fighter) and not strikers(state, fighter)


def winner(state: Battle) -> str | None:
    """The last side standing, once no hit from those it defeated could still make it a draw."""
    left = [fighter for fighter in state.standing() if not fighter.owner]
    if not left:
        return DRAW
    if any(fighter.side != left[0].side for fighter in left):
        return None
    parting = [hit for hit in state.pending if not state[hit.master].gone]
    doomed = (hits.would_defeat(each, [hit for hit in parting if hit.target == each.name]) for each in left)
    return None if all(doomed) else left[0].side
