"""Exports and the check of a thread, in turn with a checkout of 7ce1d01 that holds the same data."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from scripts.bench import seeding, sites
from scripts.bench.calls import Call, checked

ROLLS = 20_000
HEADING = ["Milliseconds", "7ce1d01", "Now", "Times as fast", "Goal"]
# Run by that checkout's Python, so these are its own benchmark's names.
SEED = f"""
import json
from pathlib import Path
from pbpsite.startup import start_django
start_django()
from django.conf import settings
from django.db import connection
from pbpsite import preparation
from scripts.bench import seeding, tour, visits
preparation.prepare(demo=False)
size = seeding.Size(rolls={ROLLS}, entries=0, characters=0, members=10, room=0, duels=0)
seeding.found(size, [seeding.MAIN])
seeding.grow(size)
call = tour._thread(1000, visits.Visits())
connection.close()
Path(settings.DATA_DIR, "thread.json").write_text(json.dumps([call.path, call.headers, call.body]))
"""


def rows(checkout: Path, kept: Path, scratch: Path, repeats: int) -> Iterator[list[str]]:
    python = [str(checkout / ".venv/bin/python"), "-B"]
    if not (kept / "thread.json").exists():
        shutil.rmtree(kept, ignore_errors=True)
        environment = os.environ | {"PBP_DATA_DIR": str(kept)}
        subprocess.run(  # noqa: S603
            [*python, "-c", SEED], cwd=checkout, env=environment, check=True, stdout=subprocess.DEVNULL
        )
    exports = f"/c/{seeding.MAIN}/rolls/export"
    work = {
        f"Export {ROLLS:,} rolls as CSV": (Call(f"{exports}.csv"), 3),
        f"Export {ROLLS:,} rolls as JSON": (Call(f"{exports}.json"), 3),
        "Check a thread with 1,000 rolls": (Call(*json.loads((kept / "thread.json").read_text())), 2),
    }
    with ExitStack() as stack:
        old, new = (shutil.copytree(kept, scratch / name) for name in ("old", "new"))
        # The address that the thread's links hold. `-P` keeps this checkout off the other's import path.
        settings = {"PBP_SITE_URL": "http://127.0.0.1:8000"}
        theirs = settings | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
        ports = [
            stack.enter_context(sites.serving(old, [*python, "-P", "-m", "pbpsite"], **theirs)).port,
            stack.enter_context(sites.serving(new, **settings)).port,
        ]
        for name, (call, goal) in work.items():
            pairs = [[checked(port, call, keep=False).seconds for port in ports] for _ in range(2 + repeats)]
            before, now = (1000 * median(times) for times in zip(*pairs[2:], strict=True))
            verdict = f"{goal}×" + ("" if before / now >= goal else ", **missed**")
            yield [name, f"{before:,.0f}", f"{now:,.0f}", f"**{before / now:.1f}×**", verdict]
