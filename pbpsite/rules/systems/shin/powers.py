"""What a Shin GM can do beyond the powers that every system has."""

from collections.abc import Iterator
from functools import partial

from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Number, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.shin import additions
from pbpsite.rules.systems.shin.actions import stances
from pbpsite.rules.systems.shin.combat import beasts, path, statuses
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

GROUP = "The battle"


def powers(state: Battle) -> Iterator[Offer]:
    if undecided := beasts.undecided(state):
        for beast in undecided:
            yield from beasts.fates(beast)
        return
    if not state.over:
        yield from additions.powers(state)
        yield from _over_the_battle(state)
    for fighter in state.fighters:
        if fighter.npc and not fighter.gone:
            yield beasts.second_form(fighter)
        if fighter.standing and not state.over:
            yield from _over(state, fighter)


def _over_the_battle(state: Battle) -> Iterator[Offer]:
    declared, settings = fields_of(Settings), state.settings
    fields = {"length": declared["field"], "move_limit": declared["move_limit"]}
    now = {"length": settings.field, "move_limit": settings.move_limit}
    hint = "Anyone beyond its new end is brought back to it."
    yield Offer("set_field", "Set the field", _set_field, fields, suggested=now, group=GROUP, hint=hint)
    if dormant := [beast for beast in state.standing() if beast.dormant]:
        first = min(beast.position for beast in dormant)
        next_group = [beast.name for beast in dormant if beast.position == first]
        which = Several("Monsters", options([beast.name for beast in dormant]), least=1, default=next_group)
        yield Offer("wake", "Wake waiting monsters", _wake, {"monsters": which}, group=GROUP)
    if state.phases and state.waiting and not state.questions:
        hint = "Whoever has not yet acted passes."
        yield Offer("close_phase", "Close this phase", _close_phase, group=GROUP, hint=hint)


def _over(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    offer = partial(Offer, fixed={"fighter": fighter.name})
    if length := state.settings.field:
        where = {"position": Number("Position in feet", 0, length, suggested=fighter.position)}
        yield offer("place", "Change position", _place, where, hint="No limit or enemy stands in the way.")
    if any(move.radius for move in state.moves_of(fighter)):
        enemies = {"victims": Several("Victims", options([enemy.name for enemy in state.enemies(fighter)]))}
        hint = "For one turn, their Radius moves hit the main target and exactly these."
        yield offer("radius_victims", "Choose Radius victims", _choose_victims, enemies, hint=hint)
    meanings = {status.name: status.summary for status in statuses.known(state).values() if status.turns != 0}
    which = {"status": Choice("Status", options(meanings), details=meanings)}
    yield offer("inflict", "Inflict a status", _inflict, which, hint="It takes hold without a roll.")
    yield additions.extractor(fighter)
    if fighter.npc:
        yield from beasts.powers(fighter)


def _set_field(play: Game, length: int | None, move_limit: int | None) -> None:
    state = play.state
    state.settings.field, state.settings.move_limit = length, move_limit
    pace = "" if move_limit is None else f", and a walk covers up to {move_limit} ft"
    play.say(f"The field is now {length} ft long{pace}." if length else "Distance no longer counts.")
    for fighter in state.fighters:
        if length and fighter.position > length:
            _place(play, fighter.name, length)


def _place(play: Game, fighter: str, position: int) -> None:
    path.place(play.state, play.state[fighter], position)
    play.say(f"{fighter} is now at {position} ft.")


def _wake(play: Game, monsters: list[str]) -> None:
    for name in monsters:
        beasts.wake(play, play.state[name])


def _close_phase(play: Game) -> None:
    play.say("The phase is closed.")
    for name in play.state.waiting:
        stances.wait(play, play.state[name])


def _choose_victims(play: Game, fighter: str, victims: list[str]) -> None:
    play.state[fighter].victims = victims
    whom = f"their main target and {', '.join(victims)}" if victims else "as usual"
    play.say(f"{fighter}'s next Radius moves will hit {whom}.")


def _inflict(play: Game, fighter: str, status: str) -> None:
    statuses.inflict(play, play.state[fighter], status)
