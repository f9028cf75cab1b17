"""Simulation and odds, in CPU time."""

from collections.abc import Iterator
from time import process_time

from msgspec import structs

from pbpsite.rules import engine, systems
from pbpsite.rules.commands import Command
from pbpsite.rules.odds import odds
from pbpsite.rules.rulesets import library
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics import simulation
from pbpsite.rules.tactics.choosing import choose

HEADING = ["Rules", "Simulated commands a second (goal 11,000)", "Odds with 20 fighters (goal 60 ms)"]
COMMANDS = 4000


def rows() -> Iterator[list[str]]:
    starters = [library.starter(key) for key in library.starter_keys() if key != "open"]
    for system in (*map(systems.system, systems.MODULES), *starters):
        yield [system.name, f"{_rate(system):,.0f}", f"{_odds(system) * 1000:.0f} ms"]


def _rate(system: AnySystem) -> float:
    battle, start = system.demo().battles[0], process_time()
    job = simulation.of_line_up(system, battle.settings, battle.entrants, simulation.MOST_BATTLES)
    simulation.advance(system, job, COMMANDS)
    return job.results.commands / (process_time() - start)


def _odds(system: AnySystem) -> float:
    battle = system.demo().battles[0]
    crowd = [structs.replace(each, name=f"{each.name} {n}") for each in battle.entrants for n in range(10)]
    state = engine.start(system, battle.settings, crowd, simulation.seeded_dice(1)).state
    command = choose(system, state, state.waiting[0])
    if not isinstance(command, Command):
        raise TypeError(command.reason)
    start = process_time()
    odds(system, state, command)
    return process_time() - start
