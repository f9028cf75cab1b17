"""The turns without an attack: Defend, Focus, a GM's action on its own, and passing."""

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.shin.combat import path
from pbpsite.rules.systems.shin.state import DEFEND, FOCUS, Combatant, Game


def defend(play: Game, fighter: Combatant, move_to: int | None = None) -> None:
    _spend_turn(play, fighter, move_to, "defends")
    effects.add(play, fighter, Effect(name="Defend", kind=DEFEND, note="half damage", turns=1, edge="start"))


def focus(play: Game, fighter: Combatant, move_to: int | None = None) -> None:
    _spend_turn(play, fighter, move_to, "focuses")
    effects.add(play, fighter, Effect(name="Focus", kind=FOCUS, note="a sure critical", turns=1, fresh=True))


def act(play: Game, fighter: Combatant, action: str, move_to: int | None = None) -> None:
    _spend_turn(play, fighter, move_to, f"spends the turn on an action: {action}")


def wait(play: Game, fighter: Combatant, move_to: int | None = None) -> None:
    _spend_turn(play, fighter, move_to, "passes")


def _spend_turn(play: Game, fighter: Combatant, move_to: int | None, words: str) -> None:
    path.walk(play, fighter, move_to)
    play.say(f"{fighter.name} {words}.")
    fighter.acted = True
