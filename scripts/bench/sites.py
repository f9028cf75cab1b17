"""The seeded folders, and the servers that run on copies of them."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from pbpsite.ops.services import preparation
from pbpsite.rules import systems
from scripts.bench import features, seeding
from scripts.bench.calls import Call, ask
from scripts.drills.servers import PBPSITE, Server, free_port, wait_until

DATABASE = "site.sqlite3"


def use(folder: Path) -> None:
    """Point this process, and those that it starts, at another copy of the site. All have the same keys."""
    connection.close()
    if connection.vendor == "sqlite":
        connection.settings_dict["NAME"] = folder / DATABASE
    else:
        connection.settings_dict["NAME"] = name = _database_of(folder)
        os.environ["DATABASE_URL"] = f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"


def copy(folder: Path, to: Path) -> Path:
    use(folder)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {_database_of(to)} TEMPLATE {_database_of(folder)}")
    return shutil.copytree(folder, to, dirs_exist_ok=True)


def _database_of(folder: Path) -> str:
    return "postgres" if folder == Path(settings.DATA_DIR) else f"site_{crc32(bytes(folder))}"


def seeded(size: seeding.Size, things: int, root: Path) -> list[Path]:
    """A site a tenth of this size, and the same site grown to it. Later runs migrate and reuse them."""
    small, large, stamp = Path(settings.DATA_DIR), root / "large", root / "stamp"
    if not (stamp.exists() and stamp.read_text() == str(size)):
        print(f"Seeding {size.rolls:,} rolls in {root}.", file=sys.stderr)
        for stale in (stamp, *small.glob(f"{DATABASE}*"), *large.glob(f"{DATABASE}*")):
            stale.unlink(missing_ok=True)
        with redirect_stdout(None):
            preparation.prepare(demo=False)
        seeding.found(size, [system.key for system in systems.registered()])
        seeding.grow(size.tenth())
        use(copy(small, large))
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA cache_size = -300000")  # kilobytes, for the indexes
        seeding.grow(size)
        stamp.write_text(str(size))
    for folder, wanted in ((small, things // 10), (large, things)):
        use(folder)
        call_command("migrate", verbosity=0)
        features.grow(wanted)
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")  # as it would have done by itself on a site that grew slowly
    connection.close()
    return [small, large]


@contextmanager
def serving(folder: Path, program: Sequence[str] = PBPSITE, **environment: str) -> Iterator[Server]:
    server = Server(folder, free_port())
    try:
        server.launch(program, **environment)
        wait_until(lambda: server.listens() and ask(server.port, Call("/healthz")), "the site")
        yield server
    finally:
        server.kill()


def peak_megabytes(server: Server) -> float:
    """The most memory that any of a server's processes has held since it started."""
    leader = server.process.pid if server.process else 0
    children = [
        pid for task in Path(f"/proc/{leader}/task").glob("*/children") for pid in task.read_text().split()
    ]
    return max(map(peak_of, (leader, *map(int, children))))


def peak_of(pid: int) -> float:
    """In megabytes, or 0 for a process that has just ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


@dataclass(frozen=True)
class Floor:
    port: int
    signed_in: dict[str, str]

    def call(self, name: str, number: int) -> Call:
        if name == "/write":
            return Call(name, self.signed_in, "text=1d20%2B5", status=201)
        return Call(f"/page/{1 + number * 7919 % 10_000}" if name == "/page" else name)


@contextmanager
def floor(folder: Path) -> Iterator[Floor]:
    """The baseline, started as its own docstring says."""
    port, here = free_port(), Path(__file__).parent
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    environment["FLOOR_DB"] = str(folder / "floor.db")
    headers = subprocess.check_output(
        [sys.executable, "-B", "floor.py"], cwd=here, env=environment, text=True
    )
    options = f"--interface wsgi --workers 2 --blocking-threads 1 --port {port} --log-level error"
    process = subprocess.Popen(  # noqa: S603
        [sys.executable, "-m", "granian", *options.split(), "floor:application"],
        cwd=here,
        env=environment,
        start_new_session=True,
    )

    def answers() -> bool:
        with suppress(OSError):
            return ask(port, Call("/bytes")).status == 200
        return False

    try:
        wait_until(answers, "the baseline")
        yield Floor(port, dict(line.split(": ", 1) for line in headers.splitlines()))
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
