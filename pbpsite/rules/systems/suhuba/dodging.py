"""The answers to a pending hit: dodge it, or take it."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from pbpsite.rules.fields import Choice, Field, Flag
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba import actions, hits
from pbpsite.rules.systems.suhuba.actions import COSTS, HALF
from pbpsite.rules.systems.suhuba.rolls import Bonus, bonus
from pbpsite.rules.systems.suhuba.settings import Band
from pbpsite.rules.systems.suhuba.sheet import dodge_bonus
from pbpsite.rules.systems.suhuba.state import POWER, Battle, CleanDodge, Fighter, Game, Hit
from pbpsite.rules.systems.suhuba.strikes import POWER_UP, amount

RESULTS = {hits.ALL: "fails to dodge", hits.HALF: "half dodges", hits.NONE: "dodges"}


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    dodge, must_resist = _dodge_offer(state, fighter), actions.must_resist(state, fighter)
    at_deaths_door = state.now.outlook.out and bool(state.hits_on(fighter)) and not must_resist
    dodge.default = at_deaths_door and not dodge.why_not
    yield dodge
    yield Offer(
        "take",
        "Take it",
        _take,
        why_not=must_resist,
        group="Answer",
        cost="Knocks you out" if state.now.outlook.out else "Free",
        hint="Accept what is coming, and be knocked out."
        if state.now.outlook.out
        else "Accept what is coming. Choosing any action but Dodge does this too.",
        rule="dodging",
        default=at_deaths_door and not dodge.default,
        listed=hits.due(state, fighter),
    )


def _dodge_offer(state: Battle, fighter: Fighter) -> Offer:
    band, powered = state.settings.band(fighter.sheet.stage), fighter.effect(POWER)
    labels = {
        key: f"{hit.source}'s {hit.name} ({amount(hit)})" for key, hit in choices(state, fighter).items()
    }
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
    )


def choices(state: Battle, fighter: Fighter) -> dict[str, Hit]:
    """Pending hits, oldest first, by their attacker's name. A second from Ila is "Ila #2"."""
    seen: Counter[str] = Counter()
    named = {}
    for hit in state.hits_on(fighter):
        seen[hit.source] += 1
        named[hit.source if seen[hit.source] == 1 else f"{hit.source} #{seen[hit.source]}"] = hit
    return named


def _why_not_dodge(state: Battle, fighter: Fighter) -> str:
    if not state.hits_on(fighter):
        return "There is no hit to dodge."
    return actions.must_resist(state, fighter) or actions.paralysed(fighter)


def _take(play: Game, fighter: Fighter) -> None:
    if not hits.due(play.state, fighter):
        play.say(f"{fighter.name} has no hit to take.")
    hits.take(play, fighter)


def _dodge(play: Game, fighter: Fighter, against: str, power_up: bool = False) -> None:
    state, power = play.state, fighter.effect(POWER)
    hit, band = choices(state, fighter)[against], state.settings.band(fighter.sheet.stage)
    others = bonus(play, fighter, "dodge", "rolls")
    speed = Bonus().add(dodge_bonus(play.stat(fighter, "speed")), "half Speed")
    added, face = Bonus(speed.value + others.value, speed.terms + others.terms), play.roll(20)
    total = face + added.value
    if power and power_up and _share(band, total + POWER_UP) < _share(band, total):
        fighter.effects.remove(power)
        added = added.add(POWER_UP, "Power Up")
    share = _share(band, face + added.value)
    play.say(
        f"{fighter.name} {RESULTS[share]} {hit.source}'s {hit.name}.",
        f"{added.on(face)}, needing {band.half} for half damage and {band.none} for none",
        "miss" if share == hits.ALL else "good",
    )
    state.now.spent += HALF
    if not hits.land(play, hit, share) and share == hits.NONE:
        state.now.clean_dodges.append(CleanDodge(hit.source, face))
    if not state.hits_on(fighter):
        hits.take(play, fighter)


def _share(band: Band, total: int) -> Fraction:
    if total >= band.none:
        return hits.NONE
    return hits.HALF if total >= band.half else hits.ALL
