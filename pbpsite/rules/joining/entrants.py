"""Turning an entrant into a fighter: a legal sheet, a free name and a side."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from typing import Any

from msgspec import structs

from pbpsite.rules.battle import sides, stored
from pbpsite.rules.battle.state import DRAW, AnyState, Fighter
from pbpsite.rules.commands import Entrant
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.inputs.fields import Text, clean, fold
from pbpsite.rules.joining import carrying
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.system import AnySystem

MOST_FIGHTERS = 100
NAME = Text("Name", 70)  # a character's name, and room for a number after it
SIDE = Text("Side", 30)


class IllegalSheet(Refusal):
    def __init__(self, name: str, invalid: Invalid) -> None:
        super().__init__(f"{name}'s sheet is not legal. " + " ".join(map(str, invalid.problems)))


def read_sheet(system: AnySystem, raw: Any, *, npc: bool) -> Any:
    sheet = read(system.Sheet, raw)
    if problems := list(system.sheets.problems(sheet, npc=npc)):
        raise Invalid(problems)
    return sheet


def enlist(system: AnySystem, state: AnyState, entrant: Entrant) -> Fighter:
    if sum(not fighter.owner for fighter in state.fighters) >= MOST_FIGHTERS:
        raise Refusal(f"A battle holds at most {MOST_FIGHTERS} fighters.")
    try:
        sheet = read_sheet(system, entrant.sheet, npc=entrant.npc)
    except Invalid as invalid:
        raise IllegalSheet(entrant.name, invalid) from invalid
    options = clean(system.joining(state.settings, sheet, npc=entrant.npc), entrant.options)
    if entrant.placing:
        options = clean(system.joining(state.settings, sheet, npc=True), options | entrant.placing)
    entrant = structs.replace(
        entrant,
        name=free_name(state, NAME.clean(entrant.name)),
        side=_side(state, SIDE.clean(entrant.side)),
        options=options,
    )
    fighter: Fighter = system.enlist(entrant, sheet, state.settings)
    fighter.npc, fighter.hidden = entrant.npc, entrant.hidden
    fighter.abilities = [stored.copy(ability) for ability in entrant.abilities]
    if entrant.carried:
        carrying.put_on(system, fighter, entrant.carried)
    state.fighters.append(fighter)
    return fighter


def free_name(state: AnyState, wanted: str) -> str:
    return name_apart_from((fighter.name for fighter in state.fighters), wanted)


def name_apart_from(names: Iterable[str], wanted: str, *, numbered: bool = False) -> str:
    """A second Wolf becomes "Wolf 2". If they are `numbered`, the first is "Wolf 1"."""
    taken = set(map(fold, names))
    first = f"{wanted} 1" if numbered and fold(wanted) not in taken else wanted
    candidates = chain([first], (f"{wanted} {number}" for number in count(2)))
    return next(name for name in candidates if fold(name) not in taken)


def named(state: AnyState, name: str) -> Fighter:
    with suppress(KeyError):
        exact: Fighter = state[name]
        return exact
    wanted = fold(name)
    found: Fighter | None = next((each for each in state.fighters if fold(each.name) == wanted), None)
    if found is None:
        raise Refusal(f"Nobody called “{name[:60]}” is in this battle.")
    return found


def _side(state: AnyState, wanted: str) -> str:
    if fold(wanted) == DRAW:
        raise Refusal(f"A side cannot be called “{wanted}”: it would read as the result.")
    return next((side for side in sides.of(state) if fold(side) == fold(wanted)), wanted)
