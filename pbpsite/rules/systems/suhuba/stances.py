"""Actions that prepare for later: Power Up, Full Defense and Aid Another. And ending the turn."""

from collections.abc import Iterator

from pbpsite.rules import effects, turns
from pbpsite.rules.offers import Offer
from pbpsite.rules.state import Effect
from pbpsite.rules.systems.suhuba import actions, hits
from pbpsite.rules.systems.suhuba.actions import COSTS, FULL, HALF, costing
from pbpsite.rules.systems.suhuba.state import AIDED, BRACED, GUARD, POWER, Battle, Fighter, Game
from pbpsite.rules.systems.suhuba.strikes import POWER_UP

GROUP = "Prepare"


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    yield Offer(
        "power_up",
        "Power Up",
        costing(HALF, _power_up),
        why_not=actions.why_not(state, fighter, HALF, while_paralysed=True),
        group=GROUP,
        cost="Half action, ends the turn",
        hint="You are already powered up, and it does not stack."
        if fighter.effect(POWER)
        else f"+{POWER_UP} to hit and damage on your next attack, or +{POWER_UP} to one dodge.",
        rule="stances",
    )
    why_not = actions.why_not(state, fighter, FULL)
    yield Offer(
        "full_defense",
        "Full Defense",
        costing(FULL, _full_defense),
        why_not=why_not,
        group=GROUP,
        cost=COSTS[FULL],
        hint="Your Defense bonus counts twice for a round, and new hits are halved for two.",
        rule="stances",
    )
    if not state.duel:
        allies = state.allies(fighter)
        aided = actions.bars(allies, lambda ally: _already_aided(state, ally))
        aim = actions.aim(allies, aided | actions.about_to_fall(state))
        yield Offer(
            "aid",
            "Aid Another",
            costing(FULL, _aid),
            {"targets": aim},
            why_not=why_not or actions.nobody(aim, "You have no ally standing."),
            group=GROUP,
            cost=COSTS[FULL],
            hint="Until your next turn, you take half of every hit that lands on an ally.",
            rule="stances",
        )
    yield _end_offer(state, fighter)


def end_turn(play: Game, fighter: Fighter) -> None:
    hits.take(play, fighter)
    if fighter.standing:
        play.say(f"{fighter.name} ends the turn.")
    turns.end_turn(play)


def _end_offer(state: Battle, fighter: Fighter) -> Offer:
    lethal = state.now.outlook.out and state.hits_on(fighter)
    why_not = actions.why_not(state, fighter, 0) if lethal else actions.must_resist(state, fighter)
    hint = "Take what is coming, and do nothing else." if hits.due(state, fighter) else "Do nothing more."
    return Offer(
        "end_turn",
        "End turn",
        end_turn,
        why_not=why_not,
        group=GROUP,
        hint=hint,
        rule="turns",
        default=not why_not,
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
    aid = Effect(name="Aid", kind=AIDED, source=fighter.name, note=f"{fighter.name} takes half of each hit")
    aid.turns, aid.clock, aid.edge = 1, fighter.name, "start"
    effects.add(play, play.state[targets[0]], aid)
