"""Secret choices. An offer marked `secret` is kept unplayed until the system reveals them all together."""

from typing import Any

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter, SecretChoice

DO, LABEL = "choose", "Secret choice"  # all that the log says of one until it is revealed


def keep(play: Play[Any], choice: SecretChoice) -> None:
    play.state.choices[choice.by] = choice
    play.chosen.append(choice)
    play.say(f"{choice.by} has chosen.")


def forgo(play: Play[Any], fighter: Fighter) -> None:
    """For a system's `skip`. The fighter is no longer waited for, and their choice has no `do`."""
    choice = play.state.choices[fighter.name] = SecretChoice(by=fighter.name, label="Nothing")
    play.chosen.append(choice)


def reveal(play: Play[Any]) -> list[SecretChoice]:
    """Every choice, in joining order, for the system to resolve. It must not refuse any of them."""
    state = play.state
    made = [state.choices[each.name] for each in state.fighters if each.name in state.choices]
    state.choices = {}
    play.revealed += made
    if made:
        play.say(f"The choices are revealed. {' '.join(map(_told, made))}")
    return made


def _told(choice: SecretChoice) -> str:
    targets = ", ".join(choice.args.get("targets", ()))
    return f"{choice.by}: {choice.label}{targets and f' on {targets}'}."
