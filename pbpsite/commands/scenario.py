"""`pbpsite scenario FILE`: play a battle whose dice are written out."""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from pbpsite.commands import BadInput
from pbpsite.dice.sources import WrongDice
from pbpsite.rules.practice import scenario
from pbpsite.rules.problems import Invalid, Refusal

HELP = "Play a battle with fixed dice, and print its log"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a scenario in TOML")
    parser.add_argument("--json", action="store_true", help="print one JSON line a step, and check nothing")


def run(args: argparse.Namespace) -> int:
    try:
        with opened(args.file) as battle:
            return _print_json(scenario.run(battle)) if args.json else _print_and_check(battle)
    except WrongDice as error:
        print(error, file=sys.stderr)
        return 1


@contextmanager
def opened(file: Path) -> Iterator[scenario.Scenario]:
    """Whatever is wrong with the file, on reading or on playing it, is bad input."""
    try:
        yield scenario.read(tomllib.loads(file.read_text("utf-8-sig")), file.parent)
    except Invalid as invalid:
        raise BadInput(" ".join(map(str, invalid.problems))) from invalid
    except Refusal as refusal:
        raise BadInput(str(refusal)) from refusal
    except (OSError, ValueError, RecursionError, scenario.MalformedError) as error:
        raise BadInput(f"Cannot read {file}. {error}") from error


def _print_json(moments: Iterable[scenario.Moment]) -> int:
    for moment in moments:
        state = moment.state
        line = {"refused": moment.refused, "waiting": state.waiting, "winner": state.winner}
        print(json.dumps(line | {"fighters": moment.fighters}, default=_as_number))
    return 0


def _as_number(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _print_and_check(battle: scenario.Scenario) -> int:
    if battle.refused:
        next(scenario.run(battle))
        print("The battle started, but the file expects it to be refused.", file=sys.stderr)
        return 1
    differences = []
    for moment in scenario.run(battle):
        print(moment.title[0].upper() + moment.title[1:])
        for line in moment.lines:
            print(f"  {line.text}" + (f"  [{line.working}]" if line.working else ""))
        if moment.refused:
            print(f"  Refused: {moment.refused}")
        differences += [f"{moment.title}: {difference}" for difference in moment.differences()]
    for difference in differences:
        print(difference, file=sys.stderr)
    return 1 if differences else 0
