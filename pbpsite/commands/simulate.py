"""`pbpsite simulate FILE`: play a scenario's fighters against each other many times."""

import argparse
import json
from pathlib import Path

from msgspec import structs

from pbpsite.commands.scenario import opened
from pbpsite.rules.battle import sides
from pbpsite.rules.numbers import count
from pbpsite.rules.practice import scenario
from pbpsite.rules.tactics import simulation
from pbpsite.rules.tactics.simulation import Results

HELP = "Play a scenario's fighters against each other many times, and say who wins"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a scenario in TOML; its steps and dice are not used")
    parser.add_argument("--battles", type=int, default=1000, help="how many (default: 1000)")
    parser.add_argument("--seed", default="0", help="the same seed gives the same results (default: 0)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    with opened(args.file) as battle:
        system = scenario.system_of(battle)
        settings, entrants = system.scenario_settings(battle.settings), scenario.line_up(system, battle)
        job = simulation.of_line_up(system, settings, entrants, args.battles, args.seed)
        while not job.done:
            simulation.advance(system, job)
    (_print_json if args.json else _print_words)(job.results)
    return 0


def _print_json(results: Results) -> None:
    counts = {key: value for key, value in structs.asdict(results).items() if key != "legal"}
    margins = {side: results.margin(side) for side in results.wins}
    print(json.dumps(counts | {"rounds": results.mean_rounds, "margins": margins}))


def _print_words(results: Results) -> None:
    print(f"{count(results.battles, 'battle')}, with everyone on the usual tactics.")
    for side in results.wins:
        print(f"{sides.title(side)} wins {results.chance(side):.1%} ± {results.margin(side):.1%}")
    if results.draws:
        print(f"Drawn: {results.draws}")
    for reason, battles in results.unfinished.items():
        print(f"Unfinished: {battles}. {reason}")
    if results.mean_rounds is not None:
        print(f"Rounds: {results.mean_rounds:.1f} on average")
    for name, falls in results.falls.items():
        print(f"{name} falls in {falls / results.battles:.1%}")
