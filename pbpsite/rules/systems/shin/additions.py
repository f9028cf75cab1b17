"""What a GM may add to a running battle: actions at any combo cost, statuses and Extractors."""

from collections.abc import Iterator
from typing import Any

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Several, fold, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.systems.shin.sheets.moves import Move, Spell
from pbpsite.rules.systems.shin.sheets.sheet import MOST_SPELLS
from pbpsite.rules.systems.shin.sheets.weapons import WEAPONS
from pbpsite.rules.systems.shin.state import Action, Battle, Combatant, Game, Status
from pbpsite.rules.working import noted

GROUP = "Add to the rules"
MOST_ADDED = 30
WEAPON_MOVES = {fold(move.name) for weapon in WEAPONS.values() for move in weapon.moves}


def powers(state: Battle) -> Iterator[Offer]:
    users = Several(
        "Only for",
        options([each.name for each in state.standing()]),
        help="Choose nobody to give it to everyone.",
    )
    hint = "Anything from jumping onto a rock to a new attack. It can be a link in a combo."
    fields = {**fields_of(Move), "users": users}
    yield Offer("add_action", "Add an action", _add_action, fields, group=GROUP, hint=hint)
    if state.actions:
        which = {"action": Choice("Action", options([action.move.name for action in state.actions]))}
        yield Offer("remove_action", "Withdraw an action", _remove_action, which, group=GROUP)
    hint = "A new one, or a new meaning for Dizzy or Bleeding, from the next time that it is inflicted."
    yield Offer("define_status", "Define a status", _define_status, fields_of(Status), group=GROUP, hint=hint)


def extractor(fighter: Combatant) -> Offer:
    fixed, hint = {"fighter": fighter.name}, "For this battle. It replaces a spell of the same name."
    return Offer(
        "give_extractor", "Give an Extractor", _give_extractor, fields_of(Spell), fixed=fixed, hint=hint
    )


def _add_action(play: Game, users: list[str], **values: Any) -> None:
    state, move = play.state, stored.typed(values, Move)
    taken = WEAPON_MOVES | {fold(own.name) for fighter in state.fighters for own in fighter.sheet.moves}
    if fold(move.name) in taken:
        raise Invalid.because(f"There is already a move called {move.name}.", "name")
    others = [action for action in state.actions if fold(action.move.name) != fold(move.name)]
    _check_room(len(others), MOST_ADDED, "added actions in a battle")
    state.actions = [*others, Action(move, users)]
    play.say(
        f"A new action for {', '.join(users) or 'everyone'}: {move.name}.",
        noted(move.details, *(state[name] for name in users)),
    )


def _remove_action(play: Game, action: str) -> None:
    play.state.actions = [each for each in play.state.actions if each.move.name != action]
    play.say(f"{action} can no longer be used.")


def _define_status(play: Game, **values: Any) -> None:
    status = stored.typed(values, Status)
    if status.loses_turn and status.turns is None:
        raise Invalid.because("A status that takes turns away needs a number of turns.", "turns")
    if status.by and not status.stat:
        raise Invalid.because("Choose the stat to change.", "stat")
    if status.stat and not status.by:
        raise Invalid.because("Say by how much the stat changes.", "by")
    others = [each for each in play.state.statuses if fold(each.name) != fold(status.name)]
    _check_room(len(others), MOST_ADDED, "defined statuses in a battle")
    play.state.statuses = [*others, status]
    play.say(f"{status.name} now means: {status.summary}.")


def _give_extractor(play: Game, fighter: str, **values: Any) -> None:
    sheet, spell = play.state[fighter].sheet, stored.typed(values, Spell)
    if spell.fault:
        raise Invalid.because(spell.fault, "multiplier")
    others = [each for each in sheet.spells if fold(each.name) != fold(spell.name)]
    _check_room(len(others), MOST_SPELLS, "spells on a fighter")
    sheet.spells = [*others, spell]
    play.say(f"{fighter} can now cast {spell.name}.", noted(spell.details, play.state[fighter]))


def _check_room(held: int, most: int, what: str) -> None:
    if held >= most:
        raise Refusal(f"There can be at most {most} {what}.")
