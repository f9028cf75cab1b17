"""`pbpsite serve`: from nothing to a running site."""

import argparse
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from pbpsite.commands import BadInput

HELP = "Serve the site, first creating its keys and database if need be"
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
    from pbpsite.ops import datadir
    from pbpsite.ops.startup import start_django

    with _claimed(args.host, args.port) as (address, port):
        # The workers are new processes, so they learn their settings from the environment.
        if args.demo:
            for name in REAL_SITE:
                os.environ.pop(name, None)
            os.environ["PBP_DATA_DIR"] = str(datadir.locate("PBP_DEMO_DIR", "pbpsite-demo"))
        if not os.environ.get("PBP_SITE_URL"):
            _link_to(args.host, port)
        start_django()

        from pbpsite.ops import preparation, server

        preparation.prepare(demo=args.demo)
        server.serve(address, port, args.workers)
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
