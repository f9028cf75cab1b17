"""Bodies that are cut off, stalled or chunked, sent to `pbpsite serve` directly and through Caddy."""

import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pytest

from pbpsite.accounts.models import User
from scripts.drills.servers import free_port, wait_until
from tests.site.running import environment, reply_on, serving

SIGN_UP = "/account/sign-up/"


def form(name):
    """Whole, and still a good form with its last letters cut off."""
    return f"password=long+walk+home&username={name}".encode()


def chunk(content):
    return b"%x\r\n%b\r\n" % (len(content), content)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def direct(folder):
    with serving(folder, PBP_BEHIND_PROXY="1") as site:
        yield site


@pytest.fixture(scope="module")
def proxied(direct, folder):
    site = replace(direct, url=f"http://127.0.0.1:{free_port()}")
    config = folder / "Caddyfile"
    config.write_text(f"{{\nadmin off\n}}\n{site.url} {{\nbind 127.0.0.1\nreverse_proxy {direct.url}\n}}\n")
    home = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))

    def answers():
        with suppress(OSError):
            return site.get("/healthz").status == 200

    with subprocess.Popen(["caddy", "run", "--config", config], env=environment(folder, **home)) as caddy:
        try:
            wait_until(answers, "Caddy")
            yield site
        finally:
            caddy.kill()


@pytest.fixture(params=["direct", "proxied"])
def site(request):
    return request.getfixturevalue(request.param)


def names(folder):
    with closing(sqlite3.connect(folder / "site.sqlite3")) as database:
        return {name for [name] in database.execute(f"SELECT username FROM {User._meta.db_table}")}


@pytest.mark.parametrize("chunked", [False, True])
def test_a_form_that_is_cut_off_does_nothing_and_the_whole_one_works(site, folder, chunked):
    name, before = f"Wren{len(names(folder))}Whole", names(folder)
    whole = form(name)
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(whole)}"
    with site.sending(SIGN_UP, framing, chunk(whole[:-5]) if chunked else whole[:-5]) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) != b"HTTP/1.1 302"
    with site.sending(SIGN_UP, framing, chunk(whole) + chunk(b"") if chunked else whole) as connection:
        assert reply_on(connection).status == 302
    assert names(folder) - before == {name}


def test_stalled_forms_hold_up_nobody_and_are_refused_after_a_minute(direct, proxied):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(site.sending(SIGN_UP, "Content-Length: 999", form("Stalled")))
            for site in (direct, proxied) * 40
        ]
        with proxied.sending("/roll/", "Content-Length: 14", b"expression=1d6") as connection:
            assert reply_on(connection).status == 200
        assert proxied.get("/healthz").status == 200
        stalled[0].settimeout(90)
        assert reply_on(stalled[0]).status == 400
