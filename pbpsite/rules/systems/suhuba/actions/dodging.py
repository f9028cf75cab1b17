"""The answers to a pending hit: dodge it, or take it."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.battle.state import hits_by_name
from pbpsite.rules.inputs.fields import Choice, Field, Flag
from pbpsite.rules.numbers import Exact
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, HALF
from pbpsite.rules.systems.suhuba.combat import hits
from pbpsite.rules.systems.suhuba.combat.strikes import POWER_UP, amount
from pbpsite.rules.systems.suhuba.settings import Band
from pbpsite.rules.systems.suhuba.sheets.sheet import dodge_bonus
from pbpsite.rules.systems.suhuba.state import POWER, Battle, CleanDodge, Fighter, Game
from pbpsite.rules.systems.suhuba.stats import Reader, bonus
from pbpsite.rules.working import Working, noted

RESULTS = {hits.WHOLE: "fails to dodge", hits.HALVED: "half dodges", hits.AVOIDED: "dodges"}
OUTCOMES = {hits.AVOIDED: "avoid it", hits.HALVED: "halve it", hits.WHOLE: "take it all"}


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    dodge, take = _dodge_offer(state, fighter), _take_offer(state, fighter)
    if state.now.outlook.out and state.hits_on(fighter) and not take.why_not:
        # Someone who does not answer still gets their chance to survive.
        (take if dodge.why_not else dodge).default = True
    yield dodge
    yield take


def _take_offer(state: Battle, fighter: Fighter) -> Offer:
    lethal = state.now.outlook.out
    return Offer(
        "take",
        "Take it",
        _take,
        why_not=turn.must_resist(state, fighter),
        group="Answer",
        cost="Knocks you out" if lethal else "Free",
        hint="Accept what is coming, and be knocked out."
        if lethal
        else "Accept what is coming. Choosing any action but Dodge does this too.",
        rule="dodging",
        listed=lethal or bool(state.hits_on(fighter)),
    )


def _dodge_offer(state: Battle, fighter: Fighter) -> Offer:
    band, powered = state.settings.band(fighter.sheet.stage), fighter.effect(POWER)
    incoming = hits_by_name(state.hits_on(fighter))
    labels = {key: f"{hit.source}'s {hit.name} ({amount(hit)})" for key, hit in incoming.items()}
    fields: dict[str, Field] = {"against": Choice("Hit", labels, default=next(iter(labels), None))}
    if powered:
        fields["power_up"] = Flag("Use Power Up", help=f"+{POWER_UP}, spent only if it improves the result.")
    return Offer(
        "dodge",
        "Dodge",
        _dodge,
        fields,
        why_not=_why_not_dodge(state, fighter),
        group="Answer",
        cost=COSTS[HALF],
        hint=f"A d20 plus half your Speed: {band.half} halves the hit and {band.none} avoids it.",
        rule="dodging",
        ignores=() if powered else ("power_up",),
        preview=_chances,
    )


def _why_not_dodge(state: Battle, fighter: Fighter) -> str:
    if not state.hits_on(fighter):
        return "There is no hit to dodge."
    return turn.must_resist(state, fighter) or turn.paralysed(fighter)


def _take(play: Game, fighter: Fighter) -> None:
    if not hits.due(play.state, fighter):
        play.say(f"{fighter.name} has no hit to take.")
    hits.take(play, fighter)


def _dodge(play: Game, fighter: Fighter, against: str, power_up: bool = False) -> None:
    state, power = play.state, fighter.effect(POWER)
    hit, band = hits_by_name(state.hits_on(fighter))[against], state.settings.band(fighter.sheet.stage)
    added, face = _bonus(play.stat, fighter), play.roll(20)
    total = face + added.value
    if power and power_up and _share(band, total + POWER_UP) < _share(band, total):
        fighter.effects.remove(power)
        added = added.plus(POWER_UP, "Power Up")
    share = _share(band, face + added.value)
    play.say(
        f"{fighter.name} {RESULTS[share]} {hit.source}'s {hit.name}.",
        added.on(face).then(f", needing {band.half} for half damage and {band.none} for none"),
        "miss" if share == hits.WHOLE else "good",
    )
    state.now.spent += HALF
    if not hits.land(play, hit, share) and share == hits.AVOIDED:
        state.now.clean_dodges.append(CleanDodge(hit.source, face))
    if not state.hits_on(fighter):
        hits.take(play, fighter)


def _chances(state: Battle, fighter: Fighter, power_up: bool = False, **_against: str) -> list[LogLine]:
    band = state.settings.band(fighter.sheet.stage)
    added = _bonus(Fighter.stat, fighter).plus(POWER_UP if power_up else 0, "Power Up")
    faces = Counter(_share(band, face + added.value) for face in range(1, 21))
    told = [f"{faces[share] * 5}% to {outcome}" for share, outcome in OUTCOMES.items() if faces[share]]
    return [LogLine.of(f"{', '.join(told)}.", noted("d20") + added)]


def _bonus(read: Reader, fighter: Fighter) -> Working:
    speed = Working().plus(dodge_bonus(read(fighter, "speed")), "half Speed")
    return speed + bonus(read, fighter, "dodge", "rolls")


def _share(band: Band, total: Exact) -> Fraction:
    if total >= band.none:
        return hits.AVOIDED
    return hits.HALVED if total >= band.half else hits.WHOLE
