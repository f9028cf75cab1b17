"""Work that no request starts, such as deadlines and mail. Any number of processes may run every job."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from pbpsite.ops.services import health

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 3.0
STUCK_SECONDS = 300.0  # longer than a batch of messages can take to time out


@contextmanager
def running(paths: Iterable[str], pause: float = PAUSE_SECONDS) -> Iterator[None]:
    """Call each job with the time, over and over, until the block ends."""
    stop, worked_at = threading.Event(), dict.fromkeys(paths, time.monotonic())

    def report(now: datetime) -> None:
        stuck = [path for path, at in worked_at.items() if time.monotonic() - at > STUCK_SECONDS]
        health.beat("jobs", now, "\n".join(f"{path} keeps failing. See the log." for path in stuck))

    def repeat(path: str, job: Callable[[datetime], object], pause: float) -> None:
        while not stop.wait(pause):
            try:
                close_old_connections()
                job(timezone.now())
            except Exception:
                logger.exception("%s failed, and will be tried again", path)
            else:
                if path in worked_at:
                    worked_at[path] = time.monotonic()
        connection.close()

    with suppress(DatabaseError):  # on a full disk, pages can still be read
        report(timezone.now())
    # A thread each, so that a slow mail server cannot hold up a deadline.
    work = [(path, import_string(path), pause) for path in worked_at]
    for arguments in (*work, ("The heartbeat", report, 5 * pause)):
        threading.Thread(target=repeat, args=arguments, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
