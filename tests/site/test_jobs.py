import threading
from queue import Queue

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from pbpsite.notifications.services.notices import notify
from pbpsite.ops import jobs

calls = Queue()


def failing_job(now):
    calls.put((now, threading.current_thread()))
    raise RuntimeError("every time")


def test_a_job_outlives_its_errors_and_stops_with_the_server(transactional_db):
    with jobs.running([f"{__name__}.failing_job"], pause=0.001):
        (first, thread), (second, _) = calls.get(timeout=30), calls.get(timeout=30)
    thread.join(30)
    assert first <= second
    assert not thread.is_alive()


def test_the_configured_jobs_send_a_waiting_mail(make_user, mailoutbox):
    user = make_user("Ash", email="ash@example.org", email_confirmed=True, wants_email=True)
    notify([user], "Your turn.", "/")
    for path in settings.PERIODIC_JOBS:
        import_string(path)(timezone.now())
    assert len(mailoutbox) == 1
