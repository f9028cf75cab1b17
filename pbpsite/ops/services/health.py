"""Whether the site can do its work."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings

from pbpsite.ops.models import Heartbeat

SILENCE = timedelta(minutes=1)
LEAST_FREE_BYTES = 20 * 2**20


def beat(name: str, now: datetime, trouble: str = "") -> None:
    Heartbeat.objects.update_or_create(name=name, defaults={"time": now, "trouble": trouble})


def troubles(now: datetime) -> Iterator[str]:
    """Raises the database's own error if it takes no writes."""
    beat("monitor", now)
    jobs = Heartbeat.objects.filter(name="jobs", time__range=(now - SILENCE, now + SILENCE)).first()
    if jobs is None:
        yield "Deadlines and mail are not running. Start `pbpsite jobs`, or serve with `pbpsite serve`."
    elif jobs.trouble:
        yield jobs.trouble
    if settings.DATA_DIR.is_dir() and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        yield "The data folder's disk is full."
