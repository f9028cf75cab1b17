"""What a Suhuba GM can do beyond the powers that every system has."""

from collections.abc import Iterator

from pbpsite.rules import stored
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Number, Values
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba import reach
from pbpsite.rules.systems.suhuba.settings import STAGES, Band, BandField
from pbpsite.rules.systems.suhuba.state import Battle, Fighter, Game
from pbpsite.rules.systems.suhuba.weapons import MAGIC

GROUP = "The battle"
STAGE = Number("Stage", STAGES[0], STAGES[-1])


def powers(state: Battle) -> Iterator[Offer]:
    if state.over:
        return
    band = {"stage": STAGE, "band": BandField("Dodge totals", fields_of(Band))}
    yield Offer("dodge_band", "Change a dodge band", _set_band, band, group=GROUP)
    if any(fighter.steps for fighter in state.standing()):
        hint = "Ends a stalemate in which someone keeps running."
        yield Offer("close_in", "Bring everyone to melee", _close_in, group=GROUP, hint=hint)
    for fighter in state.standing():
        yield from _over(state, fighter)


def _over(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    hint = "For this turn if it is theirs, or else their next."
    yield Offer("grant_half", "Grant a half action", _grant_half, fixed=fixed, hint=hint)
    yield Offer("set_stage", "Change stage", _set_stage, {"stage": STAGE}, fixed=fixed)
    where = {"position": Choice("Position", reach.POSITIONS, help="In a duel, long range is out of range.")}
    yield Offer("place", "Change position", _place, where, fixed=fixed)
    if fighter.thrown:
        yield Offer("return_weapon", "Return the thrown weapon", _toggle_thrown, fixed=fixed)
    elif fighter.sheet.weapon not in MAGIC:
        yield Offer("disarm", "Mark the weapon as thrown", _toggle_thrown, fixed=fixed)
    if state.trips_on(fighter):
        yield Offer("cancel_trip", "Cancel the pending trip", _cancel_trip, fixed=fixed)


def _set_band(play: Game, stage: int, band: Values) -> None:
    play.state.settings.dodge_bands[str(stage)] = stored.typed(band, Band)
    play.say(f"A Stage {stage} dodge now needs {band['half']} for half damage and {band['none']} for none.")


def _close_in(play: Game) -> None:
    for fighter in play.state.fighters:
        reach.place(play.state, fighter, reach.MELEE_STEPS)
    play.say("Everyone is brought back to melee.")


def _grant_half(play: Game, fighter: str) -> None:
    play.state[fighter].granted += 1
    play.say(f"{fighter} is granted a half action.")


def _set_stage(play: Game, fighter: str, stage: int) -> None:
    sheet = play.state[fighter].sheet
    play.say(f"{fighter}'s stage is changed.", f"{sheet.stage} → {stage}")
    sheet.stage = stage


def _place(play: Game, fighter: str, position: str) -> None:
    state = play.state
    reach.place(state, state[fighter], reach.LONG_STEPS if position == "long" else reach.MELEE_STEPS)
    play.say(f"{fighter} is now {reach.whereabouts(state, state[fighter])}.")


def _toggle_thrown(play: Game, fighter: str) -> None:
    who = play.state[fighter]
    who.thrown = not who.thrown
    play.say(f"{fighter}'s weapon is {'now thrown' if who.thrown else 'back in hand'}.")


def _cancel_trip(play: Game, fighter: str) -> None:
    trip = play.state.trips_on(play.state[fighter])[0]
    play.state.trips.remove(trip)
    play.say(f"{trip.source}'s trip on {fighter} is cancelled.")
