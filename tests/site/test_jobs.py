import threading
from queue import Queue

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from pbpsite import jobs

calls = Queue()


def failing_job(now):
    calls.put((now, threading.current_thread()))
    raise RuntimeError("every time")


def test_a_job_outlives_its_errors_and_stops_with_the_server():
    with jobs.running([f"{__name__}.failing_job"], pause=0.001):
        (first, thread), (second, _) = calls.get(timeout=30), calls.get(timeout=30)
    thread.join(30)
    assert first <= second
    assert not thread.is_alive()


def test_every_configured_job_runs_on_an_empty_site(site_key):
    assert settings.PERIODIC_JOBS
    for path in settings.PERIODIC_JOBS:
        import_string(path)(timezone.now())
