"""A turn is one movement, which is only narrated, and one major action."""

from collections.abc import Callable
from typing import Any

from pbpsite.rules.battle import turns
from pbpsite.rules.inputs.fields import Fields, Text
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.trainee.state import Combatant, Game

MOVE = {
    "move": Text(
        "Movement", 200, optional=True, help="A few words for the post, such as: circles to the left."
    )
}


def action(
    key: str, label: str, act: Callable[..., None], fields: Fields | None = None, **details: Any
) -> Offer:
    """An offer that takes a movement note, does its part and ends the turn."""

    def run(play: Game, fighter: Combatant, move: str, **arguments: Any) -> None:
        narrate_move(play, fighter, move)
        act(play, fighter, **arguments)
        turns.end_turn(play)

    return Offer(key, label, run, {**(fields or {}), **MOVE}, **details)


def narrate_move(play: Game, fighter: Combatant, move: str) -> None:
    if move:
        play.say(f"{fighter.name} moves: {sentence(move)}")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def passing(why_not: str = "") -> Offer:
    hint = "Move or talk, and take no action."
    return action("pass", "Pass", do_nothing, group="Other", hint=hint, why_not=why_not, default=not why_not)


def do_nothing(play: Game, fighter: Combatant) -> None:
    play.say(f"{fighter.name} takes no action.")
