"""A battle with its dice written out, played through the same engine as a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec

from pbpsite.dice.sources import FixedDice, WrongDice
from pbpsite.rules import engine, systems
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.joining import entrants
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.rulesets import library
from pbpsite.rules.system import AnySystem

GM = "GM"  # as `by`, unless a fighter has that name
TOLERANCE = Fraction(1, 10**6)


class MalformedError(Exception):
    pass


class Scenario(msgspec.Struct, forbid_unknown_fields=True):
    fighters: list[dict[str, Any]]
    system: str = ""  # a built-in system or a starter
    rules: str = ""  # or the path of a rule-set file
    settings: dict[str, Any] = {}
    start_dice: list[int] = []
    steps: list[dict[str, Any]] = []
    expect: dict[str, Any] = {}
    refused: bool = False


class _Fighter(msgspec.Struct):
    name: str
    side: str
    sheet: dict[str, Any] = {}
    npc: bool = False
    late: bool = False
    catalog: list[dict[str, Any]] = []


class _Step(msgspec.Struct):
    by: str
    do: str
    dice: list[int] = []
    expect: dict[str, Any] = {}
    refused: bool = False


@dataclass(frozen=True)
class Moment:
    """The battle after the start or after one step."""

    title: str
    state: AnyState
    lines: list[LogLine]
    refused: str | None
    fighters: dict[str, dict[str, Any]]
    expect: dict[str, Any]
    expect_refusal: bool = False

    def differences(self) -> Iterator[str]:
        if bool(self.refused) != self.expect_refusal:
            yield f"refused: {self.refused}" if self.refused else "was not refused"
        for key, wanted in self.expect.items():
            if key == "waiting":
                if not isinstance(wanted, list) or sorted(self.state.waiting) != sorted(map(str, wanted)):
                    yield f"waiting for {self.state.waiting}, expected {wanted}"
            elif key == "winner":
                if self.state.winner != wanted:
                    yield f"the winner is {self.state.winner}, expected {wanted}"
            else:
                yield from self._wrong_numbers(key, wanted)

    def _wrong_numbers(self, name: str, wanted: Any) -> Iterator[str]:
        for key, number in _convert(wanted, dict[str, float], f"{self.title}, expect.{name}").items():
            found = self.fighters.get(name, {}).get(key)
            if found is None or not abs(found - number) <= TOLERANCE:
                yield f"{name}.{key} is {found if found is None else float(found)}, expected {number}"


def read(table: dict[str, Any], folder: Path = Path()) -> Scenario:
    """A rule-set file is looked for in `folder`, and then in the current one."""
    scenario: Scenario = _convert(table, Scenario, "the file")
    if scenario.rules and scenario.system:
        raise MalformedError("Give system or rules, not both.")
    if not scenario.rules and scenario.system not in (known := [*systems.MODULES, *library.starter_keys()]):
        raise MalformedError(f"system must be one of: {', '.join(known)}. Or give rules, a rule-set file.")
    if scenario.rules and (folder / scenario.rules).exists():
        scenario.rules = str(folder / scenario.rules)
    return scenario


def system_of(scenario: Scenario) -> AnySystem:
    if scenario.rules:
        return library.from_file(Path(scenario.rules))
    return (systems.system if scenario.system in systems.MODULES else library.starter)(scenario.system)


def line_up(system: AnySystem, scenario: Scenario) -> list[Entrant]:
    """Those who are there from the start."""
    everyone = [_entrant(system, raw) for raw in scenario.fighters]
    return [entrant for entrant, is_late in everyone if not is_late]


def run(scenario: Scenario) -> Iterator[Moment]:
    """Raises `MalformedError`, `Refusal` when the battle cannot start, and `WrongDice`."""
    system = system_of(scenario)
    steps = [(_convert(raw, _Step, f"step {n}"), raw) for n, raw in enumerate(scenario.steps, 1)]
    everyone = [_entrant(system, raw) for raw in scenario.fighters]
    late = {entrant.name: entrant for entrant, is_late in everyone if is_late}
    if len({entrant.name.casefold() for entrant, _ in everyone}) < len(everyone):
        raise MalformedError("Two fighters have the same name.")
    dice = FixedDice(scenario.start_dice)
    with _naming("the start"):
        outcome = engine.start(
            system,
            system.scenario_settings(scenario.settings),
            [each for each, is_late in everyone if not is_late],
            dice,
        )
        dice.finish()
    state, numbers = outcome.state, _report(system, outcome.state)
    yield Moment("the start", state, outcome.lines, None, numbers, scenario.expect)
    for number, (step, raw) in enumerate(steps, 1):
        title, lines, refused = f"step {number} ({step.by} {step.do})", [], None
        try:
            with _naming(title):
                outcome = _play(system, state, step, _extras(raw, _Step), late)
            state, lines = outcome.state, outcome.lines
        except Refusal as refusal:
            refused = str(refusal)
        numbers = numbers | _report(system, state)  # a battle may forget a fallen summon
        yield Moment(title, state, lines, refused, numbers, step.expect, step.refused)


def _play(
    system: AnySystem, state: AnyState, step: _Step, arguments: dict[str, Any], late: dict[str, Entrant]
) -> engine.Outcome[Any]:
    dice = FixedDice(step.dice)
    if step.do == "join" and step.by in late:
        if state.over:
            raise Refusal("The battle is over.")
        outcome = engine.admit(system, state, late[step.by], dice)
        del late[step.by]
    else:
        is_gm = step.by == GM and all(fighter.name != GM for fighter in state.fighters)
        command = Command(None, step.do, arguments) if is_gm else _command(system, state, step, arguments)
        outcome = engine.play(system, state, command, dice)
    dice.finish()
    return outcome


def _command(system: AnySystem, state: AnyState, step: _Step, arguments: dict[str, Any]) -> Command:
    for offer in engine.offers(system, state, entrants.named(state, step.by)):
        if fold(offer.key) == fold(step.do) and offer.matches(arguments):
            return Command(step.by, step.do, system.scenario_arguments(offer, arguments))
    return Command(step.by, step.do, arguments)


def _entrant(system: AnySystem, raw: dict[str, Any]) -> tuple[Entrant, bool]:
    fighter = _convert(raw, _Fighter, "fighters")
    try:
        entrants.read_sheet(system, fighter.sheet, npc=fighter.npc)
        abilities = [read_ability(system, entry) for entry in fighter.catalog]
    except Invalid as invalid:
        raise entrants.IllegalSheet(fighter.name, invalid) from invalid
    entrant = Entrant(
        name=fighter.name,
        side=fighter.side,
        sheet=system.scenario_sheet(fighter.sheet),
        npc=fighter.npc,
        abilities=abilities,
        placing=_extras(raw, _Fighter),
    )
    return entrant, fighter.late


def _report(system: AnySystem, state: AnyState) -> dict[str, dict[str, Any]]:
    return {fighter.name: system.display.report(state, fighter) for fighter in state.fighters}


def _extras(raw: dict[str, Any], struct: type[msgspec.Struct]) -> dict[str, Any]:
    return {key: value for key, value in raw.items() if key not in struct.__struct_fields__}


def _convert(raw: Any, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise MalformedError(f"In {where}: {error}") from error


@contextmanager
def _naming(title: str) -> Iterator[None]:
    try:
        yield
    except WrongDice as error:
        raise WrongDice(f"{title}: {error}") from error
