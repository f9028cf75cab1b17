"""`pbpsite serve`: from nothing to a running site."""

import argparse
import os
import socket
from collections.abc import Callable

from pbpsite.commands import BadInput

HELP = "Serve the site, first creating its keys and database if need be"
EVERY_ADDRESS = {"0.0.0.0", "::"}  # noqa: S104


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--workers", type=_between(1, 64), default=2, help="server processes (default: %(default)s)"
    )
    parser.add_argument("--demo", action="store_true", help="fill an empty site with a community to explore")


def run(args: argparse.Namespace) -> int:
    from pbpsite.ops import datadir
    from pbpsite.ops.startup import start_django

    address, port = _free_address(args.host, args.port)
    # The workers are new processes, so they learn their settings from the environment.
    if args.demo:
        os.environ["PBP_DATA_DIR"] = str(datadir.locate("pbpsite-demo"))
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


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Try the port first: granian would quietly share it with another site that is already there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":  # a port that was in use a moment ago is free
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            address, port = probe.getsockname()[:2]
    except (OSError, TypeError) as error:
        raise BadInput(
            f"cannot listen on {host} port {port}: {error}. Try another --host or --port."
        ) from error
    return address, port


def _link_to(host: str, port: int) -> None:
    """Make links point at the address served on."""
    if host in EVERY_ADDRESS:
        host = "localhost"
        # Visitors may come by any of this machine's names. That is safe because no link is made from one.
        os.environ.setdefault("PBP_ALLOWED_HOSTS", "*")
        print("Links will say localhost. Before anyone posts one, set PBP_SITE_URL to the public address.")
    os.environ["PBP_SITE_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
