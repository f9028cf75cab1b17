"""What a Suhuba GM can do beyond the powers that every system has."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Choice, Number, Values
from pbpsite.rules.inputs.summaries import value_in_words
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.combat import ailments, reach
from pbpsite.rules.systems.suhuba.settings import DODGE_BANDS, STAGES, Band
from pbpsite.rules.systems.suhuba.sheets.spells import ELEMENTS
from pbpsite.rules.systems.suhuba.sheets.weapons import THROWABLE
from pbpsite.rules.systems.suhuba.state import Battle, Fighter, Game
from pbpsite.rules.working import noted

GROUP = "The battle"
AILMENTS = {element: status.name for element, status in ELEMENTS.items() if not status.on_caster}


def powers(state: Battle) -> Iterator[Offer]:
    if state.over:
        return
    yield Offer(
        "dodge_bands",
        "Change the dodge bands",
        _set_bands,
        {"bands": DODGE_BANDS},
        suggested={"bands": stored.plain(state.settings.dodge_bands)},
        group=GROUP,
        hint="For this battle only.",
    )
    if any(fighter.steps for fighter in state.standing()):
        hint = "Ends a stalemate in which someone keeps running."
        yield Offer("close_in", "Bring everyone to melee", _close_in, group=GROUP, hint=hint)
    for fighter in state.standing():
        yield from _over(state, fighter)


def _over(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    power = partial(Offer, fixed={"fighter": fighter.name})
    yield power(
        "grant_half",
        "Grant a half action",
        _grant_half,
        hint="For this turn if it is theirs, or else their next.",
    )
    yield power(
        "set_stage",
        "Change stage",
        _set_stage,
        {"stage": Number("Stage", STAGES[0], STAGES[-1])},
        suggested={"stage": fighter.sheet.stage},
        hint="For this battle only. It decides their dodge band, their third die and their specials.",
    )
    yield power(
        "place",
        "Change position",
        _place,
        {"position": Choice("Position", reach.POSITIONS)},
        suggested={"position": "melee" if fighter.far else "long"},
        hint="In a duel this moves both fighters, and long range is out of range." if state.duel else "",
    )
    yield power(
        "inflict",
        "Inflict an ailment",
        _inflict,
        {"element": Choice("Ailment", AILMENTS)},
        hint="As if a spell had brought it, so Repel or another ailment keeps it off.",
    )
    if fighter.thrown:
        yield power("return_weapon", "Return the thrown weapon", _toggle_thrown)
    elif fighter.sheet.weapon in THROWABLE:
        yield power("disarm", "Mark the weapon as thrown", _toggle_thrown)
    if state.trips_on(fighter):
        yield power("cancel_trip", "Cancel the pending trip", _cancel_trip)


def _set_bands(play: Game, bands: Values) -> None:
    play.state.settings.dodge_bands = {stage: stored.typed(band, Band) for stage, band in bands.items()}
    play.say(f"A dodge now needs {value_in_words(DODGE_BANDS, bands)}.")


def _inflict(play: Game, fighter: str, element: str) -> None:
    ailment = ailments.status_effect(element, caster="")
    ailment.fresh = play.state.now.ticked  # a turn that is past its hits is not one of the ailment's
    ailments.afflict(play, play.state[fighter], ailment)


def _close_in(play: Game) -> None:
    for fighter in play.state.fighters:
        reach.place(play.state, fighter, reach.MELEE_STEPS)
    play.say("Everyone is brought back to melee.")


def _grant_half(play: Game, fighter: str) -> None:
    play.state[fighter].granted += 1
    play.say(f"{fighter} is granted a half action.")


def _set_stage(play: Game, fighter: str, stage: int) -> None:
    sheet = play.state[fighter].sheet
    play.say(f"{fighter}'s stage is changed.", noted(f"{sheet.stage} → {stage}", play.state[fighter]))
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
