"""`pbpsite serve`: from nothing to a running site."""

import argparse
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from pbpsite.commands import BadInput
from pbpsite.ops import datadir
from pbpsite.ops.startup import start_django

HELP = "Serve the site, first creating its keys and database if need be"
SHUTDOWN_SECONDS = 5
EVERY_ADDRESS = {"0.0.0.0", "::"}  # noqa: S104
# Anyone can sign in to the demo, so it gets none of a real site's data, keys or mail.
REAL_SITE = ("DATABASE_URL", "PBP_SECRET_KEY", "PBP_SIGNING_KEY", "PBP_EMAIL_URL")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--workers", type=_between(1, 64), default=2, help="server processes (default: %(default)s)"
    )
    parser.add_argument("--demo", action="store_true", help="serve a separate site, filled for exploring")


def run(args: argparse.Namespace) -> int:
    with _claimed(args.host, args.port) as (address, port):
        # The workers are new processes, so they learn their settings from the environment.
        if args.demo:
            for name in REAL_SITE:
                os.environ.pop(name, None)
            os.environ["PBP_DATA_DIR"] = str(datadir.locate("PBP_DEMO_DIR", "pbpsite-demo"))
        if not os.environ.get("PBP_SITE_URL"):
            _link_to(args.host, port)
        start_django()

        from pbpsite.ops.services import preparation  # which needs Django started

        preparation.prepare(demo=args.demo)
        _serve(address, port, args.workers)
    return 0


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


@contextmanager
def _claimed(host: str, port: int) -> Iterator[tuple[str, int]]:
    """Granian would quietly share a port with another site, so try the port first.

    It stays free until the workers have started. Holding the UDP port of the same number tells another
    `serve` that it is spoken for.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with ExitStack() as held:
        try:
            with socket.create_server((host, port), family=family) as probe:
                address, port = probe.getsockname()[:2]
            held.enter_context(socket.socket(family, socket.SOCK_DGRAM)).bind((address, port))
        except (OSError, TypeError) as error:
            raise BadInput(
                f"cannot listen on {host} port {port}: {error}. Try another --host or --port."
            ) from error
        yield address, port


def _link_to(host: str, port: int) -> None:
    """Make links point at the address served on."""
    if host in EVERY_ADDRESS:
        host = "localhost"
        # Visitors may come by any of this machine's names. That is safe because no link is made from one.
        os.environ.setdefault("PBP_ALLOWED_HOSTS", "*")
        print("Links will say localhost. Before anyone posts one, set PBP_SITE_URL to the public address.")
    os.environ["PBP_SITE_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _serve(address: str, port: int, workers: int) -> None:
    """Serve until interrupted."""
    from pbpsite.ops import jobs

    server = Granian(
        "pbpsite.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=SHUTDOWN_SECONDS,
        log_level=LogLevels.error,
    )
    sys.stdout.flush()
    threading.Thread(target=_announce, args=[address, port], daemon=True).start()
    with jobs.running(settings.PERIODIC_JOBS):
        server.serve(target_loader=_load_in_worker, wrap_loader=False)


def _announce(address: str, port: int) -> None:
    """Say where the site is, once it really answers."""
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)  # noqa: S104
    while True:
        try:
            socket.create_connection((reachable, port)).close()
        except OSError:
            time.sleep(0.05)
        else:
            print(f"Data is kept in {settings.DATA_DIR}\nServing at {settings.SITE_URL}/", flush=True)
            return


def _load_in_worker() -> Any:
    """A worker is a new process, where the application must be loaded before anything that uses a model."""
    from pbpsite.wsgi import application  # noqa: I001

    from django.urls import reverse

    from pbpsite.ops.gateway import Gateway

    reverse("healthz")  # imports every view now, rather than during the first request
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(application)


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would keep its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SHUTDOWN_SECONDS)
        os._exit(1)
