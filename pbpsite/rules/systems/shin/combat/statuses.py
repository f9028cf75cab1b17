"""Dizzy, Bleeding and any status that a GM defines. The rulebook names the first two and explains neither."""

from fractions import Fraction

from pbpsite.rules.battle.state import Effect
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.sheets.weapons import BLEEDING, DIZZY
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game, Status
from pbpsite.rules.working import noted


def _usual(settings: Settings) -> list[Status]:
    dizzy = Status(DIZZY, turns=1, loses_turn=True) if settings.dizzy == "lose_turn" else Status(DIZZY)
    return [dizzy, Status(BLEEDING, turns=settings.bleeding_turns, percent=settings.bleeding_percent)]


def known(state: Battle) -> dict[str, Status]:
    """By folded name. A GM's meaning replaces the usual one."""
    return {fold(status.name): status for status in (*_usual(state.settings), *state.statuses)}


def named(state: Battle, name: str) -> Status:
    """One that nobody has defined is a label, which stays until it is ended."""
    return known(state).get(fold(name), Status(name))


def takes_hold(play: Game, user: Combatant, target: Combatant, cause: str, name: str, chance: int) -> bool:
    chance += play.stat(user, "chance")
    # No face changes this turn's damage, which is all that odds count.
    face = play.roll(100, outcome_of=lambda _face: None)
    verb = "inflicts" if face <= chance else "fails to inflict"
    play.say(
        f"{user.name}'s {cause} {verb} {name} on {target.name}.",
        noted(f"d100: {face}, needing {chance} or less", user),
    )
    return face <= chance


def inflict(play: Game, target: Combatant, name: str, source: str = "") -> None:
    status = named(play.state, name)
    if status.turns == 0 or not target.standing:
        return
    effect = Effect(
        name=status.name,
        source=source,
        harmful=True,
        turns=status.turns,
        damage=Fraction(target.pools["hp"].most * status.percent // 100),
        loses="turn" if status.loses_turn else "",
        stats={status.stat: status.by} if status.stat and status.by else {},
    )
    play.system.catalog.afflict(play, target, effect)
