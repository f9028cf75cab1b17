import time
from datetime import timedelta
from types import SimpleNamespace

from django.db import OperationalError, connection
from django.utils import timezone

from pbpsite.ops import jobs
from pbpsite.ops.services import health


def failing_job(now):
    raise RuntimeError("every time")


def test_a_site_is_healthy_only_while_its_jobs_run(client, db):
    assert "pbpsite jobs" in client.get("/healthz").text
    with jobs.running([], pause=60):
        assert client.get("/healthz").text == "ok\n"
    health.beat("jobs", timezone.now() - timedelta(seconds=61))
    assert client.get("/healthz").status_code == 503


def test_a_job_that_keeps_failing_is_named(client, transactional_db, monkeypatch):
    monkeypatch.setattr(jobs, "STUCK_SECONDS", 0.01)
    with jobs.running([f"{__name__}.failing_job"], pause=0.02):
        give_up = time.monotonic() + 30
        while (response := client.get("/healthz")).status_code == 200 and time.monotonic() < give_up:
            time.sleep(0.05)
    assert "failing_job keeps failing" in response.text


def test_a_database_that_can_be_read_but_not_written_is_unhealthy(client, db):
    def read_only(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *rest)

    health.beat("jobs", timezone.now())
    with connection.execute_wrapper(read_only):
        assert client.get("/healthz").status_code == 503


def test_a_full_disk_is_unhealthy(client, db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    health.beat("jobs", timezone.now())
    assert client.get("/healthz").text == "The data folder's disk is full.\n"
