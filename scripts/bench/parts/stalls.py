"""How long a permalink takes while other visitors are slow or costly."""

import secrets
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median

from scripts.bench import seeding
from scripts.bench.calls import Call, checked
from scripts.bench.visits import CSRF, Visits

UPLOADS, SIGN_INS, DOWNLOADS, VIEWS = 40, 8, 4, 100
GOAL = 100  # milliseconds


def rows(port: int, visits: Visits) -> Iterator[list[str]]:
    for _ in range(10):  # so that both workers have probably loaded the templates
        checked(port, Call(f"/r/{visits.codes(1)[0]}"))
    yield _permalinks("Nothing else", port, visits)
    with _stalled(port, Call("/roll/", body="x" * 1000).raw()[:-500], UPLOADS), _signing_in(port):
        yield _permalinks(
            f"{UPLOADS} stalled uploads, and {SIGN_INS} people signing in again and again", port, visits
        )
    with _stalled(port, Call(f"/c/{seeding.MAIN}/rolls/export.json").raw(), DOWNLOADS):
        yield _permalinks(f"{DOWNLOADS} exports of every roll, which nobody reads", port, visits)


def _permalinks(meanwhile: str, port: int, visits: Visits) -> list[str]:
    times = []
    for code in visits.codes(VIEWS):
        time.sleep(0.05)
        times.append(checked(port, Call(f"/r/{code}")).seconds * 1000)
    goal = f"{GOAL}" + ("" if max(times) <= GOAL else ", **missed**")
    return [meanwhile, f"{median(times):.0f}", f"{max(times):.0f}", goal]


@contextmanager
def _stalled(port: int, sent: bytes, connections: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(connections):
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(sent)
        yield


@contextmanager
def _signing_in(port: int) -> Iterator[None]:
    """Under a new name each time, which costs the same check of a password and stays within the limits."""
    stop, headers = threading.Event(), {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def keep_trying() -> None:
        while not stop.is_set():
            form = f"username={secrets.token_hex(8)}&password=wrong"
            checked(port, Call("/account/sign-in/", headers, form))

    with ThreadPoolExecutor(SIGN_INS) as pool:
        people = [pool.submit(keep_trying) for _ in range(SIGN_INS)]
        try:
            yield
        finally:
            stop.set()
    for person in people:
        person.result()
