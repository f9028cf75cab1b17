"""The gateway between the server and Django, driven as a server drives it."""

import asyncio
import threading

import pytest
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, StreamingHttpResponse

from pbpsite.ops import gateway
from pbpsite.ops.gateway import Gateway

PART = {"type": "http.request", "body": b"expression=1d2", "more_body": True}


async def ask(application, method="GET", messages=(), headers=(), reading=True):
    incoming, sent = asyncio.Queue(), []
    for message in messages:
        incoming.put_nowait(message)

    async def send(message):
        sent.append(message)
        if not reading and message["type"] == "http.response.body":
            await asyncio.Event().wait()

    scope = {"method": method, "path": "/roll/", "query_string": b"", "http_version": "1.1"}
    scope |= {"server": ("testserver", 80), "client": ("127.0.0.1", 1), "headers": headers}
    await application(scope, incoming.get, send)
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def run(coroutine):
    """In a thread, since the browser tests leave an event loop running in this one."""
    with gateway.ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def serving(view):
    def django(environ, start_response):
        start_response("200 OK", [])
        return view(environ)

    return Gateway(django)


@pytest.mark.parametrize(
    ("ending", "headers"),
    [
        ([{"type": "http.disconnect"}], []),
        ([{"type": "http.request"}], [(b"content-length", b"19")]),
        ([], []),
    ],
    ids=["dropped", "short", "stalled"],
)
def test_a_body_that_stops_short_is_refused(monkeypatch, ending, headers):
    monkeypatch.setattr(gateway, "PATIENCE_SECONDS", 0.05)
    status, page = run(ask(Gateway(get_wsgi_application()), "POST", [PART, *ending], headers))
    assert status == 400
    assert b"nothing was done" in page


def test_a_chunked_body_is_refused_once_it_passes_the_limit():
    megabytes = [PART | {"body": bytes(2**20)}] * 11
    assert run(ask(Gateway(get_wsgi_application()), "POST", megabytes))[0] == 413


def test_a_header_cannot_pass_for_the_proxys():
    application = serving(lambda environ: HttpResponse(environ["HTTP_X_FORWARDED_FOR"]))
    headers = [(b"x-forwarded-for", b"proxy"), (b"x_forwarded_for", b"visitor")]
    assert run(ask(application, headers=headers)) == (200, b"proxy")


def test_a_crowd_of_sign_ins_leaves_pages_and_forms_free_even_one_that_mentions_a_password():
    checked = threading.Event()

    def view(environ):
        if b"password=" in environ["wsgi.input"].read():
            checked.wait(30)
        return HttpResponse("done")

    async def visit(application):
        bodies = (b"name=Ash&password=x", b"label=Guess+the+password&why=%26password%3D")
        sign_in, move = ([{"type": "http.request", "body": body}] for body in bodies)
        crowd = asyncio.gather(*(ask(application, "POST", sign_in) for _ in range(20)))
        answers = await asyncio.gather(ask(application), ask(application, "POST", move))
        assert not crowd.done()
        checked.set()
        await crowd
        return answers

    assert run(visit(serving(view))) == [(200, b"done")] * 2


def test_a_download_that_nobody_reads_holds_up_no_other_and_is_given_up(monkeypatch):
    monkeypatch.setattr(gateway, "PATIENCE_SECONDS", 0.5)
    application = serving(lambda environ: StreamingHttpResponse(iter([b"one", b"", b"two"])))

    async def visit():
        unread = asyncio.gather(*(ask(application, reading=False) for _ in range(5)))
        return await ask(application), await unread

    assert run(visit()) == ((200, b"onetwo"), [(200, b"one")] * 5)
