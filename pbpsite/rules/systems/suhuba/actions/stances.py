"""Actions that prepare for later: Power Up, Full Defense and Aid Another."""

from collections.abc import Iterator

from pbpsite.rules.battle import effects, turns
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, FULL, HALF, costing
from pbpsite.rules.systems.suhuba.combat import reach
from pbpsite.rules.systems.suhuba.combat.strikes import POWER_UP
from pbpsite.rules.systems.suhuba.state import AIDED, BRACED, GUARD, POWER, Battle, Fighter, Game

GROUP = "Prepare"


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    yield _power_up_offer(state, fighter)
    yield _full_defense_offer(state, fighter)
    if not state.duel:
        yield _aid_offer(state, fighter)


def _power_up_offer(state: Battle, fighter: Fighter) -> Offer:
    return Offer(
        "power_up",
        "Power Up",
        costing(HALF, _power_up),
        why_not=turn.why_not(state, fighter, HALF, while_paralysed=True),
        group=GROUP,
        cost="Half action, ends the turn",
        hint="You are already powered up, and it does not stack."
        if fighter.effect(POWER)
        else f"+{POWER_UP} to hit and damage on your next attack, or +{POWER_UP} to one dodge.",
        rule="stances",
    )


def _full_defense_offer(state: Battle, fighter: Fighter) -> Offer:
    return Offer(
        "full_defense",
        "Full Defense",
        costing(FULL, _full_defense),
        why_not=turn.why_not(state, fighter, FULL),
        group=GROUP,
        cost=COSTS[FULL],
        hint="Your Defense bonus counts twice for a round, and new hits are halved for two.",
        rule="stances",
    )


def _aid_offer(state: Battle, fighter: Fighter) -> Offer:
    allies = state.allies(fighter)
    aided = reach.bars(allies, lambda ally: _already_aided(state, ally))
    aim = reach.aim(allies, aided | reach.about_to_fall(state))
    return Offer(
        "aid",
        "Aid Another",
        costing(FULL, _aid),
        {"targets": aim},
        why_not=turn.why_not(state, fighter, FULL) or reach.nobody(aim, "You have no ally standing."),
        group=GROUP,
        cost=COSTS[FULL],
        hint="Until your next turn, you take half of every hit that lands on an ally.",
        rule="stances",
    )


def _already_aided(state: Battle, ally: Fighter) -> str:
    aid = ally.effect(AIDED)
    return f"{aid.source} is already aiding {ally.name}." if aid and state[aid.source].standing else ""


def _power_up(play: Game, fighter: Fighter) -> None:
    note = f"+{POWER_UP} on the next attack or a dodge"
    effects.add(play, fighter, Effect(name="Power Up", kind=POWER, note=note))
    turns.end_turn(play)


def _full_defense(play: Game, fighter: Fighter) -> None:
    guard = Effect(name="Full Defense", kind=GUARD, note="Defense bonus counts twice", turns=1, edge="start")
    effects.add(play, fighter, guard)
    effects.add(
        play, fighter, Effect(name="Braced", kind=BRACED, note="new hits halved", turns=2, edge="start")
    )


def _aid(play: Game, fighter: Fighter, targets: list[str]) -> None:
    play.say(f"{fighter.name} goes to the aid of {targets[0]}.")
    aid = Effect(name="Aid", kind=AIDED, source=fighter.name, note=f"{fighter.name} takes half of each hit")
    aid.turns, aid.clock, aid.edge = 1, fighter.name, "start"
    effects.add(play, play.state[targets[0]], aid)
