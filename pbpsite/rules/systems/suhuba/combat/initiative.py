"""Turn order: a die the size of base Speed, plus the bonus from gear."""

from pbpsite.rules.battle import turns
from pbpsite.rules.systems.suhuba.state import Fighter, Game
from pbpsite.rules.working import Working, noted


def fix_order(play: Game) -> None:
    state = play.state
    for fighter in state.fighters:
        fighter.initiative = _roll(play, fighter, fighter.sheet.base_speed, "for turn order")
    order = turns.ranked(state.fighters, _rank, lambda fighter: _roll_again(play, fighter))
    turns.set_order(play, order)


def slot_in(play: Game, newcomer: Fighter) -> None:
    """A latecomer goes after everyone whom they do not beat."""
    state = play.state
    newcomer.initiative = _roll(play, newcomer, newcomer.sheet.base_speed, "for turn order")
    slower = (place for place, name in enumerate(state.order) if _rank(state[name]) < _rank(newcomer))
    state.order.insert(next(slower, len(state.order)), newcomer.name)
    play.say(f"The turn order is now {', '.join(state.order)}.")


def _rank(fighter: Fighter) -> tuple[int, int]:
    return fighter.initiative, fighter.sheet.base_speed


def _roll_again(play: Game, fighter: Fighter) -> int:
    # Two one-sided dice would tie for ever.
    return _roll(play, fighter, max(2, fighter.sheet.base_speed), "again to break a tie")


def _roll(play: Game, fighter: Fighter, sides: int, purpose: str) -> int:
    gear, face = Working().of(fighter).plus(fighter.sheet.initiative, "gear"), play.roll(sides)
    play.say(f"{fighter.name} rolls {purpose}.", noted(f"1-{sides}: ") + gear.on(face))
    return face + int(gear.value)
