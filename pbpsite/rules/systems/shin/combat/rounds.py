"""Whose turn it is: party by party against beasts, and by Dex between players."""

from collections import Counter

from pbpsite.rules.battle import sides, turns
from pbpsite.rules.systems.shin.combat import beasts
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

ROLL_OFF = 20


def fix_order(play: Game) -> None:
    state = play.state
    players_sides = {fighter.side for fighter in state.fighters if not fighter.npc}
    state.phases = len(players_sides) <= 1
    if state.phases:
        players_first = sorted(state.fighters, key=lambda fighter: fighter.side not in players_sides)
        state.order = [fighter.name for fighter in players_first]
        _gather_parties(state)
        parties = ", then ".join(map(sides.some_of, _parties(state).values()))
        play.say(f"The parties take turns: first {parties}.")
    else:
        state.order = _by_dex(play)
        play.say(f"By Dex, the turn order is {', '.join(state.order)}.")


def _by_dex(play: Game) -> list[str]:
    dex = {fighter.name: fighter.stat("dex") for fighter in play.state.fighters}
    equals, faces = Counter(dex.values()), dict.fromkeys(dex, 0)
    for name in dex:
        if equals[dex[name]] > 1:
            faces[name] = play.roll(ROLL_OFF)
            play.say(f"{name} rolls {faces[name]} to break a tie in Dex.")
    return sorted(dex, key=lambda name: (-dex[name], -faces[name]))


def _parties(state: Battle) -> dict[str, list[str]]:
    """By side, in the order that they act."""
    return sides.grouped(state[name] for name in state.order)


def _gather_parties(state: Battle) -> None:
    state.order = [name for party in _parties(state).values() for name in party]


def admit(play: Game, newcomer: Combatant) -> None:
    state = play.state
    state.order.append(newcomer.name)
    if state.phases:
        _gather_parties(state)
        phases = list(_parties(state))
        if phases.index(newcomer.side) >= phases.index(state[state.turn].side):
            state.due.append(newcomer.name)
        play.say(f"{newcomer.name} takes turns with {sides.title(newcomer.side)}.")
    else:
        state.due.append(newcomer.name)
        state.latecomers.append(newcomer.name)
        play.say(f"{newcomer.name} acts once this turn ends, and after that goes last.")


def regroup(state: Battle, turncoat: Combatant) -> None:
    """After a change of side. They act with their new party, unless they have acted in this round."""
    if state.phases:
        state.order.remove(turncoat.name)
        state.order.append(turncoat.name)
        _gather_parties(state)


def settle(play: Game) -> None:
    """End what is finished and begin what is due, until someone has something to decide."""
    state = play.state
    while True:
        play.step()
        state.needs_gm = beasts.question(state)
        state.winner = None if state.needs_gm else play.system.winner(state)
        if state.needs_gm or state.winner is not None or state.questions:
            return
        if finished := next((state[name] for name in state.acting if _is_finished(state[name])), None):
            _end(play, finished)
        elif up_next := _up_next(state):
            for fighter in up_next:
                _begin(play, fighter)
        elif state.acting:
            return
        else:
            beasts.rouse_if_alone(play)
            state.round, state.due = state.round + 1, list(state.order)


def _is_finished(fighter: Combatant) -> bool:
    return fighter.acted or not fighter.standing or fighter.dormant or bool(fighter.loses("turn"))


def _up_next(state: Battle) -> list[Combatant]:
    due = [state[name] for name in (*state.latecomers, *state.order) if name in state.due]
    if not state.phases:
        return [] if state.acting else due[:1]
    # A phase stays with its party for as long as any of them is acting, so a latecomer joins it at once.
    leaders = [state[name] for name in state.acting] or due
    return [fighter for fighter in due if fighter.side == leaders[0].side]


def _begin(play: Game, fighter: Combatant) -> None:
    state = play.state
    state.due.remove(fighter.name)
    state.latecomers = [name for name in state.latecomers if name != fighter.name]
    if fighter.standing and not fighter.dormant:
        state.acting.append(fighter.name)
        turns.start_turn(play, fighter)
    else:
        turns.pass_over(play, fighter)


def _end(play: Game, fighter: Combatant) -> None:
    state = play.state
    if fighter.standing and not fighter.acted:
        turns.announce_loss(play, fighter)
    state.turn, state.turn_open = fighter.name, True
    turns.end_turn(play)
    state.acting.remove(fighter.name)
    fighter.acted, fighter.moved, fighter.victims = False, False, []
