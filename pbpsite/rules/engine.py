"""The ways into the rules: `start` a battle, `play` a command, `admit` a latecomer, `give` an entry.

Each leaves the state that it was given untouched, and either returns an `Outcome` or raises `Refusal`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic

from pbpsite.dice.sources import Dice
from pbpsite.rules import corrections
from pbpsite.rules.battle import entrants, sides, stored
from pbpsite.rules.battle.log import Die, LogLine
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Fighter, S
from pbpsite.rules.catalog import gifts, passives, questions
from pbpsite.rules.catalog.entries import Ability
from pbpsite.rules.catalog.offers import ability_offers
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.inputs.fields import Values, clean, fold
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem, System

FORFEIT, FORFEITED = "forfeit", "forfeited"


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    command: Command  # as it was understood
    label: str
    lines: list[LogLine]
    dice: list[Die]


class RuleFaultError(Exception):
    """A mistake in a rule system, never in what a player did."""


def start(system: System[S, Any], settings: Any, joining: Sequence[Entrant], dice: Dice) -> Outcome[S]:
    game = Play(system, system.State(settings=read(system.Settings, settings)), dice)
    with _settling(game):
        for entrant in joining:
            entrants.enlist(system, game.state, entrant)
        if len(sides.of(game.state)) < 2:
            raise Refusal("A battle needs fighters on at least two sides.")
        game.say(f"The battle begins: {sides.line_up(game.state)}.")
        passives.apply(game, game.state.fighters)
        system.begin(game)
    return _outcome(game, Command(None, "start"), "Start")


def admit(system: System[S, Any], state: S, entrant: Entrant, dice: Dice) -> Outcome[S]:
    game = Play(system, stored.copy(state), dice)
    with _settling(game):
        if state.called:
            raise Refusal("The battle is over.")
        fighter = entrants.enlist(system, game.state, entrant)
        allies = [each.name for each in game.state.allies(fighter) if not each.owner]
        game.say(
            f"{fighter.name} joins the battle {f'beside {sides.some_of(allies)}' if allies else 'alone'}."
        )
        passives.apply(game, [fighter])
        system.admit(game, fighter)
    return _outcome(game, Command(None, "join", {"fighter": fighter.name}), f"{fighter.name} joins")


def give(system: System[S, Any], state: S, name: str, ability: Ability, dice: Dice) -> Outcome[S]:
    game = Play(system, stored.copy(state), dice)
    with _settling(game):
        fighter = entrants.named(game.state, name)
        gifts.give(game, fighter, ability)
    command = Command(None, "give", {"fighter": fighter.name, "ability": ability.name})
    return _outcome(game, command, f"A gift for {fighter.name}")


def play(system: System[S, Any], state: S, command: Command, dice: Dice) -> Outcome[S]:
    game = Play(system, stored.copy(state), dice)
    with _settling(game):
        offer, command = perform(game, command)
    return _outcome(game, command, offer.label)


def perform(game: Play[Any], command: Command) -> tuple[Offer, Command]:
    """Check and run one command in place, without moving the battle on."""
    fighter, offer, arguments = understand(game.system, game.state, command)
    if fighter:
        offer.run(game, fighter, **arguments)
    else:
        offer.run(game, **arguments)
    preset = {key for key, field in offer.fields.items() if field.default}  # an emptied one must stay empty
    given = {
        key: value
        for key, value in stored.plain(arguments).items()
        if value not in (None, "", []) or (value == [] and key in preset)
    }
    return offer, Command(fighter.name if fighter else None, offer.key, given)


def understand(system: AnySystem, state: AnyState, command: Command) -> tuple[Fighter | None, Offer, Values]:
    """Who acts, which offer they mean and with what arguments; or why they cannot."""
    fighter = None if command.by is None else entrants.named(state, command.by)
    key, near = fold(command.do), []
    for offer in _accepted(system, state, fighter):
        if fold(offer.key) != key:
            continue
        if not offer.matches(command.args):
            near.append(offer.label)
            continue
        if offer.why_not:
            raise Refusal(offer.why_not)
        unasked = (*offer.fixed, *offer.ignores)
        chosen = {name: value for name, value in command.args.items() if name not in unasked}
        if fighter and "targets" not in offer.fields and chosen.get("targets") in ([], [fighter.name]):
            del chosen["targets"]  # naming yourself on a move that has no other target does no harm
        return fighter, offer, clean(offer.fields, chosen) | dict(offer.fixed)
    raise Refusal(_why_not_offered(state, fighter, command, near))


def offers(system: AnySystem, state: AnyState, fighter: Fighter | None) -> Iterator[Offer]:
    """All that a fighter, or with None a GM, may do now, and what they may not with the reason."""
    return (offer for offer in _accepted(system, state, fighter) if offer.listed)


def _accepted(system: AnySystem, state: AnyState, fighter: Fighter | None) -> Iterator[Offer]:
    if fighter is None:
        yield from corrections.powers(system, state)
        return
    if state.paused or state.over:
        return
    if state.questions:
        yield from questions.offers(system, state, fighter)
    elif not state.needs_gm:
        yield from system.offers(state, fighter)
        yield from ability_offers(system, state, fighter)
    if system.may_forfeit(state, fighter):
        yield Offer(FORFEIT, "Forfeit", _forfeit, hint="Leave the battle for good.", personal=True)


def default_command(system: AnySystem, state: AnyState, fighter: Fighter) -> Command | None:
    for offer in offers(system, state, fighter):
        if offer.default and not offer.why_not:
            return Command(fighter.name, offer.key, dict(offer.fixed))
    return None


def _forfeit(game: Play[Any], fighter: Fighter) -> None:
    game.system.put_out(game, fighter, FORFEITED, gone=True)


def _why_not_offered(state: AnyState, fighter: Fighter | None, command: Command, near: list[str]) -> str:
    if near:
        return f"That is not one of the choices. Choose from: {', '.join(near)}."
    if fighter is None:
        return f"There is no power called “{command.do[:60]}” now."
    if state.over:
        return "The battle is over."
    if state.paused:
        return "The battle is paused."
    if state.needs_gm:
        return f"The battle is waiting for a GM: {state.needs_gm}"
    if fighter.name in state.waiting:
        return f"{fighter.name} cannot do “{command.do[:60]}” now."
    if fighter.out:
        return f"{fighter.name} is out: {fighter.out}."
    return f"It is not {fighter.name}'s move. Waiting for {', '.join(state.waiting)}."


@contextmanager
def _settling(game: Play[Any]) -> Iterator[None]:
    """Run the body, then bring the battle to its next decision."""
    state, system, winner_before = game.state, game.system, game.state.winner
    try:
        yield
        game.spend_one_offs()
        if not state.called:
            system.settle(game)
    except Refusal as refusal:
        if game.drawn:
            raise RuleFaultError(f"A refusal followed a die: {refusal}") from refusal
        raise
    if state.winner is not None:
        state.questions = []
    if state.called:
        state.waiting, state.needs_gm, state.gm_alert = [], "", ""
    else:
        state.waiting = questions.awaited(state) or system.awaited(state)
    if state.winner not in (None, winner_before):
        game.say(f"{sides.result(state)}.", tone="good")


def _outcome(game: Play[S], command: Command, label: str) -> Outcome[S]:
    return Outcome(game.state, command, label, game.lines, game.drawn)
