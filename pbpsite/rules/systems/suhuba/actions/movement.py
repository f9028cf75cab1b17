"""Move, Retreat, and fetching a thrown weapon."""

from collections.abc import Iterator
from dataclasses import replace

from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, FULL, HALF, costing
from pbpsite.rules.systems.suhuba.combat import reach
from pbpsite.rules.systems.suhuba.state import Battle, Fighter, Game
from pbpsite.rules.working import NO_WORKING, noted

GROUP = "Move"
RETREAT_NEEDS = 11


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    why_not = turn.why_not(state, fighter, HALF)
    # The book calls fetching a weapon a Move, so with a whole turn in hand that is what moving in means.
    fetching = fighter.thrown and turn.halves_left(state, fighter) >= FULL
    if fetching:
        yield _fetch_offer(state, fighter, "in")
    if fighter.thrown:
        yield replace(_fetch_offer(state, fighter, None), listed=False)
    why_not_move = why_not or ("You can only Move once a turn." if state.now.moved else "")
    closest = "You are as close as you can get." if fighter.steps == reach.MELEE_STEPS else ""
    furthest = "You are as far away as you can get." if fighter.steps == reach.LONG_STEPS else ""
    yield _move_offer("Move in", "closer" if fetching else "in", why_not_move or closest)
    yield _move_offer("Move out", "out", why_not_move or furthest)
    yield _retreat_offer(state, fighter, why_not)


def _fetch_offer(state: Battle, fighter: Fighter, direction: str | None) -> Offer:
    return Offer(
        "move",
        "Fetch your weapon",
        costing(FULL, _fetch),
        fixed={"direction": direction},
        why_not=turn.why_not(state, fighter, FULL),
        group=GROUP,
        cost=COSTS[FULL],
        hint="It cannot fail, and deals no damage.",
        rule="teams",
        closes_in=True,
        ignores=("targets",),
    )


def _move_offer(label: str, direction: str, why_not: str) -> Offer:
    return Offer(
        "move",
        label,
        costing(HALF, _move),
        fixed={"direction": direction},
        why_not=why_not,
        group=GROUP,
        cost=COSTS[HALF],
        hint="Go half-way; it takes two Moves to change range.",
        rule="range",
        closes_in=direction != "out",
        ignores=("targets",),
    )


def _retreat_offer(state: Battle, fighter: Fighter, why_not: str) -> Offer:
    enemies = state.enemies(fighter)
    distant = [enemy for enemy in enemies if not reach.close(fighter, enemy)]
    near = reach.aim(enemies, {enemy.name: f"{enemy.name} is already out of range." for enemy in distant})
    if state.now.struck:
        why_not = why_not or "You cannot retreat in a turn in which you have attacked."
    chance = f"On {RETREAT_NEEDS} or more you get" if state.settings.retreat_rolls else "Get"
    return Offer(
        "retreat",
        "Retreat",
        costing(HALF, _retreat),
        {"targets": replace(near, label="Away from", least=0, default=None, advanced=True)}
        if distant
        else {},
        why_not=why_not or reach.nobody(near),
        group=GROUP,
        cost=COSTS[HALF],
        hint=f"{chance} {'out of range' if state.duel else 'to long range'}, with no attack this turn.",
        rule="range",
        ignores=() if distant else ("targets",),
    )


def _move(play: Game, fighter: Fighter, direction: str) -> None:
    state, outwards, was_far = play.state, direction == "out", fighter.far
    state.now.moved = True
    reach.place(state, fighter, fighter.steps + (1 if outwards else -1))
    way, now = "out" if outwards else "in", "still" if fighter.far == was_far else "now"
    if fighter.steps == reach.HALF_WAY:
        way = f"half-way {way}"
    play.say(f"{fighter.name} moves {way}, and is {now} {reach.range_of(state, fighter)}.")


def _fetch(play: Game, fighter: Fighter, **_direction: str | None) -> None:
    fighter.thrown, play.state.now.moved = False, True
    play.say(f"{fighter.name} fetches the {fighter.sheet.weapon}.")


def _retreat(play: Game, fighter: Fighter, **_away_from: list[str]) -> None:
    state, working = play.state, NO_WORKING
    state.now.retreated = True
    if state.settings.retreat_rolls:
        face = play.roll(20)
        working = noted(f"{face}, needing {RETREAT_NEEDS}")
        if face < RETREAT_NEEDS:
            play.say(f"{fighter.name} tries to retreat, and stumbles.", working, "miss")
            return
    reach.place(state, fighter, reach.LONG_STEPS)
    play.say(f"{fighter.name} retreats, and is {reach.whereabouts(state, fighter)}.", working)
