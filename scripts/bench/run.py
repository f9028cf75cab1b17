"""One run: the servers, and a Markdown table for each part."""

import os
import platform
import re
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from django.db import connection

from scripts.bench import seeding, sites
from scripts.bench.parts import commands, confirm, dice, goals, released, rules, stalls, timings, tour
from scripts.bench.visits import Visits

FULL = seeding.Size(rolls=1_000_000, entries=2000, characters=1000)
QUICK = seeding.Size(rolls=5000, entries=500, characters=200, duels=60)
# Of each feature. A tenth of the full number still fills a page of most lists.
FULL_THINGS, QUICK_THINGS = 600, 100


def run(options: Namespace) -> None:
    print(f"{_hardware()}, {connection.display_name}. Load before the run: {os.getloadavg()[0]:.1f}.")
    if "dice" in options.parts:
        _table(["Dice", "Repeated", "Never seen before"], dice.rows())
    if "rules" in options.parts:
        _table(rules.HEADING, rules.rows())
    if "released" in options.parts and options.released:
        with tempfile.TemporaryDirectory() as scratch:
            checkout, kept = options.released.resolve(), options.folder.with_name("released")
            _table(released.HEADING, released.rows(checkout, kept, Path(scratch), options.rounds))
    if set(options.parts) - {"dice", "rules", "released"}:
        _on_seeded_sites(options)


def _on_seeded_sites(options: Namespace) -> None:
    size, things = (QUICK, QUICK_THINGS) if options.quick else (FULL, FULL_THINGS)
    seeds = sites.seeded(size, things, options.folder)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=options.folder)))
        subjects = [_subject(stack, sites.copy(seed, scratch / seed.name)) for seed in seeds]
        os.sync()  # or the copies would still be on their way to the disk while writes are timed
        _measure(options, subjects, scratch)
        peak = max(sites.peak_megabytes(subject.server) for subject in subjects)
        print(f"\nThe most memory that any server process held: {peak:.0f} MB. The goal is 150.")


def _measure(options: Namespace, subjects: list[timings.Subject], scratch: Path) -> None:
    large, sizes = subjects[-1], [f"{each.visits.rolls:,} rolls" for each in subjects]
    rounds, seconds, repeats = options.rounds, 0.5 if options.quick else 1.0, 3 * options.rounds
    if "goals" in options.parts:
        with sites.floor(scratch) as floor:
            rows = (
                goals.measure(goal, large.server.port, floor, rounds, seconds)
                for goal in goals.goals(large.visits)
            )
            _table(["Work", "Replies a second", "Baseline", "Median ratio (range)", "Goal"], rows)
    if "confirm" in options.parts:
        _table(confirm.HEADING, confirm.rows(large.server.port, large.visits, repeats))
    if "stalls" in options.parts:
        heading = ["Milliseconds for a permalink, beside", "Median", "Slowest", "Goal"]
        _table(heading, stalls.rows(large.server.port, large.visits))
    if "pages" in options.parts:
        _table(["First visit", "Compressed", "Goal"], timings.weights(large))
        stops = timings.open_pages(subjects[0]) | tour.others()
        _table(["Milliseconds", *sizes, "Change"], timings.compared(stops, subjects, repeats))
        _table(["Milliseconds", "Median", "Slowest"], timings.spread(tour.crowds(), large, repeats))
    if "commands" in options.parts:
        sites.use(large.server.folder)
        _table(["Command", "Time and memory"], commands.everyday(scratch))
    if "exports" in options.parts:
        _table(["Export: time, and the server's peak memory", *sizes], timings.exports(subjects))
    if "upkeep" in options.parts:
        _table(["Time and memory", *sizes], commands.upkeep([each.server.folder for each in subjects]))


def _subject(stack: ExitStack, folder: Path) -> timings.Subject:
    sites.use(folder)
    return timings.Subject(stack.enter_context(sites.serving(folder)), Visits())


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def _hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    return f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}"
