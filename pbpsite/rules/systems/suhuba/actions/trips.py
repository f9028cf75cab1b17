"""Tripping someone, and the roll that they must make against it on their own turn."""

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, HALF
from pbpsite.rules.systems.suhuba.combat import reach
from pbpsite.rules.systems.suhuba.state import FOOTING, Battle, Fighter, Game, Trip
from pbpsite.rules.systems.suhuba.stats import bonus


def offer(state: Battle, fighter: Fighter) -> Offer:
    tried = {name: f"You have already tried to trip {name} this turn." for name in state.now.tripped}
    aim = reach.aim(state.enemies(fighter), tried)
    return Offer(
        "trip",
        "Trip",
        turn.costing(HALF, _trip),
        {"targets": aim},
        why_not=turn.why_not(state, fighter, HALF) or reach.nobody(aim),
        group="Attack",
        cost=COSTS[HALF],
        hint="Unless they beat your roll, their next turn is one half action with no attack.",
        rule="trips",
    )


def resist_offer(state: Battle, trip: Trip) -> Offer:
    total = "roll" if state[trip.source].hidden else trip.total
    hint = f"A d20 plus Speed must beat {trip.source}'s {total}, or you have one half action and no attack."
    return Offer(
        "resist",
        "Resist the trip",
        _resist,
        group="Answer",
        cost="Free",
        hint=hint,
        rule="trips",
        default=True,
    )


def _trip(play: Game, fighter: Fighter, targets: list[str]) -> None:
    added, face = bonus(play.stat, fighter, "attack", "rolls"), play.roll(20)
    play.state.trips.append(Trip(fighter.name, targets[0], face + int(added.value)))
    play.state.now.tripped.append(targets[0])
    play.say(f"{fighter.name} tries to trip {targets[0]}.", added.on(face))


def _resist(play: Game, fighter: Fighter) -> None:
    trip = play.state.trips_on(fighter)[0]
    play.state.trips.remove(trip)
    added, face = bonus(play.stat, fighter, "speed", "rolls"), play.roll(20)
    working = added.on(face).then(f", needing more than {trip.total}").of(play.state[trip.source])
    if face + added.value > trip.total:
        play.say(f"{fighter.name} avoids {trip.source}'s trip.", working, "good")
        return
    play.say(f"{trip.source} trips {fighter.name}.", working, "hit")
    effects.add(
        play, fighter, Effect(name="Tripped", source=trip.source, harmful=True, loses=FOOTING, turns=1)
    )
