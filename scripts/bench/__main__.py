"""The benchmark's command line."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from pbpsite.ops.startup import start_django
from scripts.drills import Failed

PARTS = ("dice", "rules", "released", "goals", "confirm", "stalls", "pages", "commands", "exports", "upkeep")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="Measure the site's speed.")
    parser.add_argument("--quick", action="store_true", help="a small site and fewer rounds")
    parser.add_argument("--only", dest="parts", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    parser.add_argument(
        "--folder", type=Path, help="where the seeded sites are kept (default: a temporary one)"
    )
    parser.add_argument("--rounds", type=int, help="for each row (default: 5, or 3 with --quick)")
    parser.add_argument(
        "--released", type=Path, help="an installed checkout of 7ce1d01, for the part `released`"
    )
    options = parser.parse_args()
    options.rounds = options.rounds or (3 if options.quick else 5)
    # Set by scripts/with-postgres. The seeds go when its server does.
    throwaway = os.environ.get("PBP_THROWAWAY_PGDATA")
    if options.released and throwaway:
        parser.error("--released compares on SQLite only")
    if "goals" in options.parts and not shutil.which("wrk"):
        parser.error("wrk is not installed")
    if throwaway:
        options.folder = Path(throwaway).with_name("benchmark")
    kept = Path(tempfile.gettempdir(), f"pbpsite-benchmark-{os.getuid()}")
    options.folder = (options.folder or kept).resolve() / ("quick" if options.quick else "full")
    # Default settings, and never a real site's database.
    ignored = ("PBP_", "DJANGO_") if throwaway else ("PBP_", "DJANGO_", "DATABASE_URL")
    for name in [name for name in os.environ if name.startswith(ignored)]:
        del os.environ[name]
    os.environ["PBP_DATA_DIR"] = str(options.folder / "small")
    start_django()

    from scripts.bench.run import run  # noqa: PLC0415 (it needs the models)

    try:
        run(options)
    except Failed as failure:
        print(f"The figures cannot be trusted: {failure}.", file=sys.stderr)
        return 1
    return 0


sys.exit(main())
