"""The optional field: a line measured in feet, with walking, weapon range, Radius and spell falloff."""

from collections.abc import Sequence
from fractions import Fraction

from pbpsite.rules.inputs.fields import Fields, Number
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

RADIUS_FEET = 20
SPELL_BANDS = {10: Fraction(1), 20: Fraction("0.8"), 29: Fraction("0.6")}  # furthest distance: power
SPELL_RANGE = max(SPELL_BANDS)


def distance(state: Battle, spot: int, other: Combatant) -> int:
    """Without a field, everyone is within reach of everyone."""
    return abs(other.position - spot) if state.settings.field else 0


def spell_power(feet: int) -> Fraction:
    return next((power for furthest, power in SPELL_BANDS.items() if feet <= furthest), Fraction(0))


def too_far(state: Battle, spot: int, target: Combatant, reach: int, what: str) -> str:
    feet = distance(state, spot, target)
    return f"{target.name} is {feet} ft away, and {what} reaches {reach} ft." if feet > reach else ""


def nearest(state: Battle, fighter: Combatant) -> list[Combatant]:
    return sorted(state.enemies(fighter), key=lambda enemy: distance(state, fighter.position, enemy))


def line_up(state: Battle) -> dict[int, str]:
    """Each occupied position in order, and who stands there."""
    names: dict[int, list[str]] = {}
    for fighter in sorted(state.standing(), key=lambda fighter: fighter.position):
        names.setdefault(fighter.position, []).append(fighter.name)
    return {position: ", ".join(group) for position, group in names.items()}


def caught(state: Battle, user: Combatant, chosen: Sequence[Combatant], radius: int) -> list[Combatant]:
    """Whom a Radius move hits. The first of `chosen` is its main target."""
    main = chosen[0]
    if user.victims:
        others = (each for each in state.enemies(user) if each.name in user.victims and each is not main)
        return [main, *others]
    if state.settings.radius == "all_in_reach":
        everyone = {each.name: each for each in (*chosen, *state.enemies(user))}
        return [each for each in everyone.values() if distance(state, main.position, each) <= RADIUS_FEET]
    victims: list[Combatant] = []
    for other in chosen:
        if all(distance(state, victim.position, other) <= RADIUS_FEET for victim in victims):
            victims.append(other)
    return victims[:radius]


def stretch(state: Battle, fighter: Combatant) -> tuple[int, int]:
    """The two ends of where a fighter can still walk this turn."""
    here, length, limit = fighter.position, state.settings.field, state.settings.move_limit
    if not length or fighter.moved:
        return here, here
    feet = length if limit is None else limit
    behind = [enemy.position for enemy in state.enemies(fighter) if _bearing(fighter, enemy) < 0]
    ahead = [enemy.position for enemy in state.enemies(fighter) if _bearing(fighter, enemy) > 0]
    return max(0, here - feet, *behind), min(length, here + feet, *ahead)


def _bearing(fighter: Combatant, enemy: Combatant) -> int:
    # Two who stand level remember how they met, or a second step would slip past.
    return enemy.position - fighter.position or fighter.facing.get(enemy.name, 0)


def approach(state: Battle, fighter: Combatant, target: Combatant, reach: int) -> int:
    """Where the shortest walk towards having the target within reach would end."""
    if not state.settings.field:
        return fighter.position
    first, last = stretch(state, fighter)
    wanted = min(max(fighter.position, target.position - reach), target.position + reach)
    return min(max(wanted, first), last)


def walk_field(state: Battle, fighter: Combatant) -> Fields:
    """The free walk that may come before any action."""
    if not state.settings.field:
        return {}
    first, last = stretch(state, fighter)
    choice = f"may stay, or go anywhere from {first} to {last} ft" if first < last else "cannot walk now"
    hint = f"{fighter.name} is at {fighter.position} ft, and {choice}."
    walk = Number("First walk to", 0, state.settings.field, optional=True, blank_word="stay", help=hint)
    return {"move_to": walk}


def destination(state: Battle, fighter: Combatant, move_to: int | None) -> int:
    """Where the fighter will act from. Refuses a walk that the rules forbid."""
    first, last = stretch(state, fighter)
    if move_to is None or first <= move_to <= last:
        return fighter.position if move_to is None else move_to
    if fighter.moved:
        raise Invalid.because(f"{fighter.name} has already moved this turn.", "move_to")
    limit, edge = state.settings.move_limit, last if move_to > last else first
    if limit is not None and abs(edge - fighter.position) == limit:
        raise Invalid.because(f"A walk covers at most {limit} ft, so it ends by {edge} ft.", "move_to")
    blocker = next(enemy for enemy in state.enemies(fighter) if enemy.position == edge)
    raise Invalid.because(f"{blocker.name} blocks the way at {edge} ft.", "move_to")


def walk(play: Game, fighter: Combatant, move_to: int | None) -> None:
    start, end = fighter.position, destination(play.state, fighter, move_to)
    if start == end:
        return
    place(play.state, fighter, end)
    fighter.moved, direction = True, 1 if end > start else -1
    for enemy in play.state.enemies(fighter):
        if enemy.position == end:
            fighter.facing[enemy.name], enemy.facing[fighter.name] = direction, -direction
    play.say(f"{fighter.name} moves from {start} ft to {end} ft.")


def place(state: Battle, fighter: Combatant, position: int) -> None:
    for name in fighter.facing:
        del state[name].facing[fighter.name]
    fighter.position, fighter.facing = position, {}
