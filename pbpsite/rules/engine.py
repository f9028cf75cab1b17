"""The ways into the rules: `start` a battle, `play` a command, `admit` a latecomer, `give` an entry.

Each leaves the state that it was given untouched, and either returns an `Outcome` or raises `Refusal`.
Those named `in_place` change it instead, for battles that nobody keeps.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic

from pbpsite.dice.sources import Dice
from pbpsite.rules import corrections
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import choices, sides, stored
from pbpsite.rules.battle.log import Die, LogLine
from pbpsite.rules.battle.play import OutOfSteps, Play, UnreadPlay
from pbpsite.rules.battle.state import AnyState, Fighter, S, SecretChoice
from pbpsite.rules.catalog import gifts, passives, questions
from pbpsite.rules.catalog.offers import ability_offers
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.inputs.fields import Values, clean, fold
from pbpsite.rules.joining import carrying, entrants
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem, System

FORFEIT, FORFEITED = "forfeit", "forfeited"
STALLED = "The rules took too many steps, and stopped part-way. Put right what is needed, then carry on."

_folded = lru_cache(maxsize=1024)(fold)  # every command compares many offers' keys


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    command: Command  # as it was understood
    label: str
    lines: list[LogLine]
    dice: list[Die]
    chosen: Sequence[SecretChoice] = ()
    revealed: Sequence[SecretChoice] = ()
    about: Sequence[str] = ()  # the fighters whose numbers a GM's arguments may hold

    def public_command(self, hidden: Collection[str]) -> Command:
        """Without the numbers that a GM gave a hidden fighter."""
        command = self.command
        secret = any(name in hidden for name in self.about) or any(
            line.gives_away(hidden) for line in self.lines
        )
        if command.by is None and secret:
            return Command(
                None, command.do, {key: value for key, value in command.args.items() if key == "fighter"}
            )
        return command


class RuleFaultError(Exception):
    """A mistake in a rule system, never in what a player did."""


def start(system: System[S, Any], settings: Any, joining: Sequence[Entrant], dice: Dice) -> Outcome[S]:
    return begin_in_place(system, line_up(system, settings, joining), dice, joining)


def line_up(system: System[S, Any], settings: Any, joining: Sequence[Entrant]) -> S:
    state = system.State(settings=read(system.Settings, settings))
    for entrant in joining:
        entrants.enlist(system, state, entrant)
    if len(sides.of(state)) < 2:
        raise Refusal("A battle needs fighters on at least two sides.")
    return state


def begin_in_place(
    system: System[S, Any], state: S, dice: Dice, joining: Sequence[Entrant] = ()
) -> Outcome[S]:
    game = Play(system, state, dice)
    with _settling(game):
        game.say(f"The battle begins: {sides.line_up(game.state)}.")
        for entrant, fighter in zip(joining, state.fighters, strict=False):
            carrying.announce(game, entrant, fighter)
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
        carrying.announce(game, entrant, fighter)
        passives.apply(game, [fighter])
        system.admit(game, fighter)
    return _outcome(game, Command(None, "join", {"fighter": fighter.name}), f"{fighter.name} joins")


def give(system: System[S, Any], state: S, name: str, ability: Ability, dice: Dice) -> Outcome[S]:
    game = Play(system, stored.copy(state), dice)
    fighter = entrants.named(game.state, name)
    with _settling(game):
        gifts.give(game, fighter, ability)
    command = Command(None, "give", {"fighter": fighter.name, "ability": ability.name})
    return _outcome(game, command, f"A gift for {fighter.name}")


def play(system: System[S, Any], state: S, command: Command, dice: Dice) -> Outcome[S]:
    game = Play(system, stored.copy(state), dice)
    fighter, offer, arguments = understand(system, game.state, command)
    understood = Command(fighter.name if fighter else None, offer.key, _given(offer, arguments))
    _move(game, fighter, offer, arguments)
    if fighter and offer.secret:
        return _outcome(game, Command(fighter.name, choices.DO), choices.LABEL)
    return _outcome(game, understood, offer.label, offer.about)


def play_in_place(
    system: AnySystem, state: AnyState, fighter: Fighter, offer: Offer, args: Values, dice: Dice
) -> None:
    """`offer` is one that the fighter has now."""
    _move(UnreadPlay(system, state, dice), fighter, offer, _arguments(fighter, offer, args))


def skip_in_place(system: AnySystem, state: AnyState, fighter: Fighter | None, dice: Dice) -> None:
    """With nobody to skip, it only brings the battle to its next decision."""
    game = UnreadPlay(system, state, dice)
    with _settling(game):
        if fighter:
            system.skip(game, fighter)


def _move(game: Play[Any], fighter: Fighter | None, offer: Offer, arguments: Values) -> None:
    with _settling(game):
        if fighter and offer.secret:
            args = _given(offer, arguments)
            choices.keep(game, SecretChoice(by=fighter.name, do=offer.key, args=args, label=offer.label))
        else:
            _run(game, fighter, offer, arguments)


def checked(system: AnySystem, state: AnyState, command: Command) -> Callable[[Play[Any]], None]:
    """A fighter's command, to run on any number of copies of `state`. It does not move the battle on."""
    fighter, offer, arguments = understand(system, state, command)
    return lambda game: _run(game, fighter and game.state[fighter.name], offer, arguments)


def _run(game: Play[Any], fighter: Fighter | None, offer: Offer, arguments: Values) -> None:
    if fighter:
        offer.run(game, fighter, **arguments)
    else:
        offer.run(game, **arguments)


def _given(offer: Offer, arguments: Values) -> Values:
    preset = {key for key, field in offer.fields.items() if field.default}  # an emptied one must stay empty
    return {
        key: value
        for key, value in stored.plain(arguments).items()
        if value not in (None, "", []) or (value == [] and key in preset)
    }


def understand(system: AnySystem, state: AnyState, command: Command) -> tuple[Fighter | None, Offer, Values]:
    """Who acts, which offer they mean and with what arguments; or why they cannot."""
    fighter = None if command.by is None else entrants.named(state, command.by)
    offer = offer_for(system, state, fighter, command.do, command.args)
    if offer is None:
        key = fold(command.do)
        named = [each for each in _accepted(system, state, fighter) if _folded(each.key) == key]
        offer = next((each for each in named if each.matches(command.args)), None)
        if offer is None:
            raise Refusal(_why_not_offered(state, fighter, command, [each.label for each in named]))
    return fighter, offer, _arguments(fighter, offer, command.args)


def offer_for(
    system: AnySystem, state: AnyState, fighter: Fighter | None, key: str, args: Values
) -> Offer | None:
    """The offer with exactly this key, and these fixed arguments."""
    for offer in _accepted(system, state, fighter, key):
        if offer.key == key and offer.matches(args):
            return offer
    return None


def _arguments(fighter: Fighter | None, offer: Offer, args: Values) -> Values:
    if offer.why_not:
        raise Refusal(offer.why_not)
    if not (args or offer.fields):
        return dict(offer.fixed)
    unasked = (*offer.fixed, *offer.ignores)
    chosen = {name: value for name, value in args.items() if name not in unasked}
    if fighter and "targets" not in offer.fields and chosen.get("targets") in ([], [fighter.name]):
        del chosen["targets"]  # naming yourself on a move that has no other target does no harm
    return {**clean(offer.fields, chosen), **offer.fixed}


def offers(system: AnySystem, state: AnyState, fighter: Fighter | None) -> Iterator[Offer]:
    """All that a fighter, or with None a GM, may do now, and what they may not with the reason."""
    return (offer for offer in _accepted(system, state, fighter) if offer.listed)


def _accepted(system: AnySystem, state: AnyState, fighter: Fighter | None, key: str = "") -> Iterator[Offer]:
    if fighter is None:
        yield from corrections.powers(system, state)
        return
    if state.paused or state.over:
        return
    if state.questions:
        yield from questions.offers(system, state, fighter)
    elif not state.needs_gm and fighter.name not in state.choices:
        yield from system.offers_for(state, fighter, key) if key else system.offers(state, fighter)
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
        secret = any(each.hidden for each in state.fighters)  # the question may tell of their numbers
        return "The battle is waiting for a GM" + ("." if secret else f": {state.needs_gm}")
    if fighter.name in state.choices:
        return f"{fighter.name} has chosen already."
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
        if not (state.called or state.stalled):
            system.settle(game)
    except OutOfSteps:
        # What happened so far is kept, or running out of steps would be a free re-roll.
        state.stalled = True
        game.renew_steps()
        game.say("The rules took too many steps. The dice stand, and the battle waits for a GM.")
    except Refusal as refusal:
        if game.drawn:
            raise RuleFaultError(f"A refusal followed a die: {refusal}") from refusal
        raise
    game.renew_steps()  # the closing lines are outside the budget
    if state.winner is not None:
        state.questions = []
        choices.reveal(game)
    if state.called:
        state.waiting, state.needs_gm, state.gm_alert = [], "", ""
    elif state.stalled:
        state.waiting, state.needs_gm, state.questions = [], STALLED, []
    else:
        state.waiting = questions.awaited(state) or system.awaited(state)
    if state.winner not in (None, winner_before):
        game.say(f"{sides.result(state)}.", tone="good")


def _outcome(game: Play[S], command: Command, label: str, about: Sequence[str] = ()) -> Outcome[S]:
    return Outcome(game.state, command, label, game.lines, game.drawn, game.chosen, game.revealed, about)
