"""The processes under test. Only those that were started here are ever signalled."""

import os
import resource
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pbpsite.ops import datadir
from scripts.drills import require

PBPSITE = [sys.executable, "-m", "pbpsite"]
PATIENCE = 120  # seconds, for anything that should soon happen


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(happened: Callable[[], object], what: str) -> None:
    give_up = time.monotonic() + PATIENCE
    while not happened():
        require(time.monotonic() < give_up, f"waited {PATIENCE} s in vain for {what}")
        time.sleep(0.05)


def pbpsite(*arguments: str | Path, **settings: str) -> str:
    done = subprocess.run(  # noqa: S603
        [*PBPSITE, *arguments], env=os.environ | settings, capture_output=True, text=True, check=False
    )
    require(done.returncode == 0, f"`pbpsite {arguments[0]}` said:\n{done.stdout}{done.stderr}")
    return done.stdout


@dataclass
class Server:
    folder: Path
    port: int
    process: subprocess.Popen[bytes] | None = None

    @property
    def log(self) -> Path:
        return self.folder.with_suffix(".log")

    def launch(self, program: Sequence[str] = PBPSITE, **settings: str) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(  # noqa: S603
                [*program, "serve", "--port", str(self.port)],
                env=os.environ | settings | {"PBP_DATA_DIR": str(self.folder)},
                stdout=log,
                stderr=log,
                start_new_session=True,  # so that its workers can be killed with it, and nothing else
            )

    def listens(self) -> bool:
        require(self.process and self.process.poll() is None, "a server stopped by itself")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self) -> None:
        if self.process:
            pids = self._pids()
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            wait_until(lambda: not any(map(_holds_files, pids)), "the killed workers to go")

    def limit_files(self, size: int) -> None:
        for pid in self._pids():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def _pids(self) -> list[int]:
        found = []
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with suppress(ProcessLookupError):
                if self.process and os.getpgid(pid) == self.process.pid:
                    found.append(pid)
        return found


@dataclass
class Site:
    servers: list[Server]
    postgres: Path | None  # the data folder of its throwaway server

    @property
    def ports(self) -> list[int]:
        return [server.port for server in self.servers]

    def start(self) -> None:
        """As the hosting guide says: the first server makes the keys, and the others are given copies."""
        first, *others = self.servers
        first.launch()
        wait_until(first.listens, "the first server")
        for server in others:
            server.folder.mkdir()
            for name in (datadir.SECRET_KEY_FILE, "signing.key"):
                shutil.copy(first.folder / name, server.folder)
        self.revive()

    def revive(self) -> None:
        for server in self.servers:
            if server.process is None:
                server.launch()
        wait_until(lambda: all(server.listens() for server in self.servers), "the servers to start")

    def kill(self) -> None:
        for server in self.servers:
            server.kill()

    def log(self) -> str:
        return "".join(each.log.read_text(errors="replace") for each in self.servers if each.log.exists())

    @contextmanager
    def disk_full(self, room: int) -> Iterator[None]:
        """No file can be written beyond its first `room` bytes."""
        for server in self.servers:
            server.limit_files(room)
        yield
        for server in self.servers:
            server.limit_files(resource.RLIM_INFINITY)

    @contextmanager
    def database_stopped(self) -> Iterator[None]:
        """As in a crash, with no time to finish anything."""
        self._pg_ctl("stop", "--mode", "immediate")
        try:
            yield
        finally:
            self._pg_ctl("restart")  # unlike `start`, it remembers the port

    def _pg_ctl(self, *arguments: str) -> None:
        data = self.postgres or Path()
        program = Path(shlex.split((data / "postmaster.opts").read_text())[0]).with_name("pg_ctl")
        subprocess.run(  # noqa: S603
            [program, *arguments, "--wait", "--pgdata", data, "--log", data.parent / "log"],
            user=data.stat().st_uid,
            cwd=data,
            capture_output=True,
            check=True,
        )


def _holds_files(pid: int) -> bool:
    """A process that is dying may still hold the port. One that is dead but not yet reaped does not."""
    try:
        return any(any(task.joinpath("fd").iterdir()) for task in Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return False
