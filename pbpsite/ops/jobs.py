"""Work that no request starts, such as deadlines and mail. Every app server runs every job."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 3.0


@contextmanager
def running(paths: Iterable[str], pause: float = PAUSE_SECONDS) -> Iterator[None]:
    """Call each job with the time, over and over, until the block ends."""
    stop = threading.Event()
    for path in paths:
        # A thread each, so that a slow mail server cannot hold up a deadline.
        threading.Thread(
            target=_repeat, args=[import_string(path), pause, stop], name=path, daemon=True
        ).start()
    try:
        yield
    finally:
        stop.set()


def _repeat(job: Callable[[datetime], object], pause: float, stop: threading.Event) -> None:
    while not stop.wait(pause):
        try:
            close_old_connections()
            job(timezone.now())
        except Exception:
            logger.exception("%s failed, and will be tried again", threading.current_thread().name)
