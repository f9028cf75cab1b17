"""Runs every drill on one throwaway site: on SQLite, or on the PostgreSQL of scripts/with-postgres."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from pbpsite.ops.startup import start_django
from scripts.drills import Failed
from scripts.drills.servers import Server, Site, free_port


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/durability", description=__doc__)
    parser.add_argument("--short", action="store_true", help="as in CI: 2 kills and not 20, and no backup")
    short, began = parser.parse_args().short, time.monotonic()
    with tempfile.TemporaryDirectory(prefix="pbpsite-drills-") as folder:
        site = _site(Path(folder))
        print("PostgreSQL, two app servers" if site.postgres else "SQLite, one app server", flush=True)
        try:
            site.start()
            _drill(site, short=short)
        except Failed as failure:
            print(f"FAILED: {failure}\nThe end of the servers' log:\n{site.log()[-4000:]}", file=sys.stderr)
            return 1
        finally:
            site.kill()
    print(f"Passed in {time.monotonic() - began:.0f} s.")
    return 0


def _site(folder: Path) -> Site:
    """None of the caller's settings are kept, so the drills cannot reach a real site."""
    postgres = os.environ.get("PBP_THROWAWAY_PGDATA")
    for name in list(os.environ):
        if name.startswith(("PBP_", "DJANGO_")) or (name == "DATABASE_URL" and not postgres):
            del os.environ[name]
    servers = [Server(folder / name, free_port()) for name in ("first", "second")[: 2 if postgres else 1]]
    os.environ["PBP_DATA_DIR"] = str(servers[0].folder)
    os.environ["PBP_SITE_URL"] = f"http://127.0.0.1:{servers[0].port}"
    start_django()
    return Site(servers, Path(postgres) if postgres else None)


def _drill(site: Site, *, short: bool) -> None:
    from scripts.drills import losses, sharing, shopping, troupe  # noqa: PLC0415 (they need Django's apps loaded)

    kills = 2 if short else 20
    cast = troupe.Troupe(battles_each=2 + kills // 5)
    drills = [losses.one_turn_many_times, sharing.no_stale_pages, shopping.nothing_is_spent_twice]
    if site.postgres:
        drills += [sharing.sessions_and_keys, sharing.rate_limits, sharing.deadlines]
    for drill in drills:
        print(f"  {drill(site, cast)}", flush=True)
    for finding in losses.under_load(site, cast, kills, backup=not short):
        print(f"  {finding}", flush=True)


sys.exit(main())
