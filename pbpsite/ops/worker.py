"""Lets a worker go on answering while a slow visitor uploads or downloads.

Each of those holds a thread for as long as it takes, so a worker has spare threads. Only one at a time runs
Django, because more would only fight over the interpreter's lock.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from threading import Lock
from typing import Any, BinaryIO
from weakref import WeakSet

from django.conf import settings
from django.http import FileResponse

MOST_DOWNLOADS = 2
THREADS = MOST_DOWNLOADS + 1
LARGE_BYTES = 100_000
DOWNLOADS_FULL = "pbpsite.downloads_full"  # in a request's environment, for GuardMiddleware


class Worker:
    """Wraps Django's WSGI application."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.running = Lock()
        self.downloads: WeakSet[_Download] = WeakSet()

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if 0 < (length := int(environ.get("CONTENT_LENGTH") or 0)) <= settings.MAX_REQUEST_BYTES:
            environ["wsgi.input"] = _received(environ["wsgi.input"], length)
        with self.running:
            reply = self._answer(environ, start_response)
            if length > LARGE_BYTES:
                gc.collect()  # the request still holds several times its size, in cycles
            return reply

    def _answer(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        environ[DOWNLOADS_FULL] = len(self.downloads) >= MOST_DOWNLOADS
        response = self.application(environ, start_response)
        if isinstance(response, FileResponse):  # a static file, which is small
            return response
        if response.streaming:
            return _Download(self, response)
        response.close()
        return [response.content]  # granian sends a list without holding the thread


def _received(body: BinaryIO, length: int) -> BytesIO:
    """In pieces, or granian would keep a buffer as large as the whole."""
    whole = BytesIO()
    for start in range(0, length, LARGE_BYTES):
        whole.write(body.read(min(LARGE_BYTES, length - start)))
    whole.seek(0)
    return whole


class _Download:
    """Holds the worker while each piece is made, and not while it is sent."""

    def __init__(self, worker: Worker, response: Any) -> None:
        self._worker, self._response = worker, response
        self._pieces: Iterator[bytes] = iter(response)
        worker.downloads.add(self)

    def __iter__(self) -> Iterator[bytes]:
        return self

    def __next__(self) -> bytes:
        with self._worker.running:
            return next(self._pieces)

    def close(self) -> None:
        with self._worker.running:
            self._worker.downloads.discard(self)
            self._response.close()
