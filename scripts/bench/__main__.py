"""The benchmark's command line."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from pbpsite.ops.startup import start_django
from scripts.drills import Failed

PARTS = ("dice", "rules", "goals", "stalls", "pages", "commands", "exports", "upkeep")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="Measure the site's speed.")
    parser.add_argument("--quick", action="store_true", help="a small site and fewer rounds")
    parser.add_argument("--only", dest="parts", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    parser.add_argument(
        "--folder", type=Path, help="where the seeded sites are kept (default: a temporary one)"
    )
    options = parser.parse_args()
    if "goals" in options.parts and not shutil.which("wrk"):
        parser.error("wrk is not installed")
    kept = Path(tempfile.gettempdir(), f"pbpsite-benchmark-{os.getuid()}")
    options.folder = (options.folder or kept).resolve() / ("quick" if options.quick else "full")
    # Default settings, and never a real site's database.
    for name in [name for name in os.environ if name.startswith(("PBP_", "DJANGO_", "DATABASE_URL"))]:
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
