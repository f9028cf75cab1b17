"""The command line, from starting the interpreter to its exit."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median

from battles.rolls.audit import records_of
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll, Stream
from pbpsite.dice.proof.streams import write_stream
from pbpsite.rules.battle import stored
from scripts.bench import sites
from scripts.drills import require
from scripts.drills.servers import PBPSITE

STREAM = 10_000  # rolls


def everyday(scratch: Path) -> Iterator[list[str]]:
    receipt, stream = scratch / "receipt.json", scratch / "stream.json"
    receipt.write_text(stored.dumps(Roll.objects.rolled().latest("pk").receipt()))
    records = [roll.record() for roll in islice(records_of(Stream.objects.latest("number")), STREAM + 1)]
    stream.write_bytes(b"".join(write_stream(records)))
    key = ("--key", public_keys()[0])
    scenario = max(Path("tests/scenarios").glob("*.toml"), key=lambda path: path.stat().st_size)
    runs: dict[str, Sequence[str | Path]] = {
        "`roll 1d20+5`": ("roll", "1d20+5"),
        "`odds 4d6kh3`": ("odds", "4d6kh3"),
        "`odds 50d20`": ("odds", "50d20"),
        "`scenario`, the longest in the tests": ("scenario", scenario),
        "`verify`, one receipt": ("verify", receipt, *key),
        f"`verify`, {len(records) - 1:,} rolls": ("verify", stream, *key),
    }
    for name, arguments in runs.items():
        seconds, megabytes = map(median, zip(*(_run(arguments, scratch) for _ in range(3)), strict=True))
        yield [name, f"{seconds:.2f} s, {megabytes:.0f} MB"]
    for name in ("`serve`, to its first reply, from an empty folder", "`serve`, to its first reply, again"):
        yield [name, f"{_start_up(scratch / 'empty'):.2f} s"]


def upkeep(folders: Sequence[Path]) -> Iterator[list[str]]:
    for name in ("audit", "backup", "restore"):
        row = [f"`pbpsite {name}`"]
        for folder in folders:
            arguments = [name] if name == "audit" else [name, folder.with_suffix(".backup")]
            seconds, megabytes = _run(
                arguments, folder.with_suffix(".restored") if name == "restore" else folder
            )
            row.append(f"{seconds:.1f} s, {megabytes:.0f} MB")
        yield row


def _run(arguments: Sequence[str | Path], folder: Path) -> tuple[float, float]:
    """Seconds, and the most memory held. A child's own `ru_maxrss` would start from this process's."""
    began, peak = time.perf_counter(), 0.0
    environment = os.environ | {"PBP_DATA_DIR": str(folder)}
    process = subprocess.Popen([*PBPSITE, *arguments], env=environment, stdout=subprocess.DEVNULL)  # noqa: S603
    while process.poll() is None:
        peak = max(peak, sites.peak_of(process.pid))
        time.sleep(0.005)
    require(process.returncode == 0, f"`pbpsite {arguments[0]}` exited {process.returncode}")
    return time.perf_counter() - began, peak


def _start_up(folder: Path) -> float:
    began = time.perf_counter()
    with sites.serving(folder):
        return time.perf_counter() - began
