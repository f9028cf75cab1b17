"""A download that nobody reads must not stop a worker, and there can be only so many."""

import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

from pbpsite.ops.worker import MOST_DOWNLOADS, Worker

EXPORT = "/c/arena/rolls/export.json"


@pytest.fixture
def ask(rf, community):
    worker = Worker(get_wsgi_application())

    def ask(path):
        statuses = []
        body = worker(rf.get(path).environ, lambda status, _headers: statuses.append(status))
        return int(statuses[0][:3]), body

    # As Django's test client does, or the test's transaction would be closed.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield ask
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_pages_are_answered_while_a_download_waits_for_its_reader(ask):
    _, download = ask(EXPORT)
    first = next(download)
    assert ask("/healthz")[0] == 200
    assert first + b"".join(download) == b'{"rolls":[\n]}\n'


def test_one_download_too_many_is_refused_until_another_ends(ask):
    downloads = [ask(EXPORT)[1] for _ in range(MOST_DOWNLOADS)]
    status, [page] = ask(EXPORT)
    assert status == 503
    assert b"other large files" in page
    assert ask("/healthz")[0] == 200
    downloads[0].close()
    assert ask(EXPORT)[0] == 200
