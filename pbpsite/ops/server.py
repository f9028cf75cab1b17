"""The web server's processes, and the periodic jobs that run beside them."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

SHUTDOWN_SECONDS = 5


def serve(address: str, port: int, workers: int) -> None:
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
