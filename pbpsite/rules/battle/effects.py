"""Effects: adding, ticking, counting down and ending, each in one place."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Effect, Fighter
from pbpsite.rules.numbers import count, show, signed

if TYPE_CHECKING:
    from pbpsite.rules.system import AnySystem


def add(play: Play[Any], bearer: Fighter, effect: Effect, *, stack: bool = False) -> None:
    """Put an effect on a fighter, and say so. One of the same name and kind is replaced unless they stack."""
    effect.fresh = effect.fresh and play.state.has_turn(play.state[effect.clock or bearer.name])
    if not stack:
        bearer.effects = [old for old in bearer.effects if _identity(old) != _identity(effect)]
    bearer.effects.append(effect)
    details = describe(play.system, effect)
    verb = "suffers" if effect.harmful else "gains"
    text = f"{bearer.name} {verb} {effect.name}{details and f' ({details})'}."
    play.say(text, tone="hit" if effect.harmful else "good")


def _identity(effect: Effect) -> tuple[object, ...]:
    # One catalog entry may leave several effects under its name; each refreshes only its own twin.
    return effect.name, effect.kind, effect.passive, effect.loses, bool(effect.healing), list(effect.stats)


def end(play: Play[Any], bearer: Fighter, which: Callable[[Effect], bool]) -> list[Effect]:
    """Remove the matching effects, and say so."""
    ended = [effect for effect in bearer.effects if which(effect)]
    if ended:
        bearer.effects = [effect for effect in bearer.effects if not which(effect)]
    for name in dict.fromkeys(effect.name for effect in ended):
        play.say(f"{name} ends on {bearer.name}.")
    return ended


def tick(play: Play[Any], bearer: Fighter) -> None:
    """Damage and healing over time. Each system calls this once a turn, at its own moment."""
    for effect in list(bearer.effects):
        if effect.damage and not effect.fresh and bearer.standing:
            play.system.hurt(play, bearer, effect.damage, effect.name)
        if effect.healing and not effect.fresh and bearer.standing:
            play.system.heal(play, bearer, effect.healing, effect.name)


def count_down(play: Play[Any], clock: Fighter, edge: Literal["start", "end"]) -> None:
    """Advance every effect, on anyone standing, that is timed by this edge of this fighter's turn."""
    for bearer in play.state.standing():
        if not bearer.effects:
            continue
        for effect in bearer.effects:
            if (effect.clock or bearer.name) != clock.name:
                continue
            if effect.edge == edge and effect.turns is not None and not effect.fresh:
                effect.turns -= 1
            effect.fresh = False
        end(play, bearer, lambda effect: effect.turns is not None and effect.turns <= 0)


def describe(system: "AnySystem", effect: Effect) -> str:
    """What it does and for how long, such as "Speed -2, 3 turns"."""
    parts = [f"{system.catalog.stats.get(key, key)} {signed(by)}" for key, by in effect.stats.items()]
    if effect.damage:
        parts.append(f"{show(effect.damage)} damage a turn")
    if effect.healing:
        parts.append(f"heals {show(effect.healing)} a turn")
    duration = _duration(effect)
    if effect.loses == "turn" and effect.turns and not parts:
        parts, duration = [f"loses {count(effect.turns, 'turn')}"], ""
    elif effect.loses:
        parts.append(f"loses {system.catalog.losses[effect.loses]}")
    return ", ".join(filter(None, [*parts, effect.note, duration]))


def _duration(effect: Effect) -> str:
    if effect.once:
        return "once"
    if effect.turns is None:
        return ""
    whose = f"{effect.clock}'s" if effect.clock else "their"
    if effect.edge == "start" and effect.turns == 1:
        return f"until {whose} next turn"
    return f"{effect.turns} of {whose} turns" if effect.clock else count(effect.turns, "turn")
