"""Joins the server's event loop to Django, so that no thread of Django's ever waits for a visitor.

The loop receives each whole body and sends each reply. Django's own ASGI handler does that too, but it
starts a thread and a database connection for every request, at four times the cost of a simple page.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.db import connections

from pbpsite.web.middleware import BODY_INCOMPLETE

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATIENCE_SECONDS = 60.0  # for a whole body to arrive, and for a reader to take each piece of a download
LARGE_BYTES = 2**17  # a larger body waits on disk
MOST_DOWNLOADS = 8  # at once, since each has a database connection. Any more wait their turn
# A field's name. In what someone typed, a browser encodes & and =.
PASSWORD_FIELD = re.compile(rb'(?:\A|&|form-data; name=")(?:new_)?password[="]')


class Gateway:
    """An ASGI application round Django's WSGI one."""

    def __init__(self, django: Callable[..., Any]) -> None:
        self.django = django
        # Each kind of work has threads of its own, so a crowd of one kind leaves the others free.
        self.pages = ThreadPoolExecutor(3)
        self.forms = ThreadPoolExecutor(2)
        self.passwords = ThreadPoolExecutor(1)  # slow to check by design
        self.uploads = ThreadPoolExecutor(1)  # each takes several times its size in memory
        self.downloads = asyncio.Semaphore(MOST_DOWNLOADS)
        self.making_a_piece = asyncio.Lock()  # or downloads would leave pages little of the interpreter

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if scope["method"] in {"GET", "HEAD"}:
            environ["CONTENT_LENGTH"] = ""
            reply = await _run(self.pages, self._answer, environ)
        else:
            with SpooledTemporaryFile(LARGE_BYTES) as body:
                await _receive_body(receive, body, environ)
                reply = await _run(self._threads_for(body), self._answer, environ)
        start, content = reply
        await send(start)
        if isinstance(content, bytes):
            await send({"type": "http.response.body", "body": content})
        else:
            await self._download(content, receive, send)

    def _threads_for(self, body: SpooledTemporaryFile[bytes]) -> ThreadPoolExecutor:
        opening = body.read(LARGE_BYTES)
        body.seek(0)
        if len(opening) == LARGE_BYTES:
            return self.uploads
        return self.passwords if PASSWORD_FIELD.search(opening) else self.forms

    def _answer(self, environ: Message) -> tuple[Message, Any]:
        """The start of the reply, and its content: bytes, or a response that is made as it is read."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response = self.django(environ, start_response)
        wanted = environ["REQUEST_METHOD"] != "HEAD"
        if wanted and response.streaming and not response.has_header("Content-Length"):
            return start, response
        try:
            return start, b"".join(response) if wanted else b""
        finally:
            response.close()

    async def _download(self, response: Any, receive: Receive, send: Send) -> None:
        """In one thread from start to end, because a database cursor stays open between the pieces."""
        thread, pieces = ThreadPoolExecutor(1), iter(response)
        left = asyncio.create_task(_leaving(receive))
        try:
            async with self.downloads:
                with suppress(TimeoutError):
                    more = True
                    while more and not left.done():
                        async with self.making_a_piece:
                            piece = await _run(thread, _next_piece, pieces)
                        more = bool(piece)
                        async with asyncio.timeout(PATIENCE_SECONDS):
                            await send({"type": "http.response.body", "body": piece, "more_body": more})
        finally:
            left.cancel()
            thread.submit(response.close)
            thread.submit(connections.close_all)
            thread.shutdown(wait=False)


def _run(threads: ThreadPoolExecutor, work: Callable[[Any], Any], argument: object) -> Awaitable[Any]:
    return asyncio.get_running_loop().run_in_executor(threads, work, argument)


def _next_piece(pieces: Iterator[bytes]) -> bytes:
    return next(filter(None, pieces), b"")


async def _leaving(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _receive_body(receive: Receive, body: SpooledTemporaryFile[bytes], environ: Message) -> None:
    """What is too long or never ends is left for GuardMiddleware to refuse, in the site's own words."""
    declared, more = int(environ.get("CONTENT_LENGTH", 0)), True
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while more and max(declared, body.tell()) <= settings.MAX_REQUEST_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    break
                body.write(message.get("body", b""))
                more = message.get("more_body", False)
    environ[BODY_INCOMPLETE] = more or body.tell() < declared
    environ["CONTENT_LENGTH"] = str(max(declared, body.tell()))
    environ["wsgi.input"] = body
    body.seek(0)


def _environ(scope: Message) -> Message:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's own header
            continue
        key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
        if key not in {"CONTENT_LENGTH", "CONTENT_TYPE"}:
            key = f"HTTP_{key}"
            if key in environ:
                text = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}"
        environ[key] = text
    return environ
