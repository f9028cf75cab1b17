"""Every player at once, rolling and taking turns, with a note of all that the site acknowledged."""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException

from scripts.drills import Failed, require
from scripts.drills.browser import Form, Reply
from scripts.drills.servers import PATIENCE, wait_until
from scripts.drills.troupe import ROLLER, Player

EXPLANATION = "Its database is out of reach or its disk is full"


class Crowd:
    def __init__(self, players: list[Player], ports: list[int]) -> None:
        self.players, self.ports = players, ports
        self.rolls: dict[str, str] = {}  # permalink: nonce
        self.moves: list[str] = []  # the key of each form
        self.cut_off: list[str] = []  # forms that were sent and never answered
        self.turned_away: list[str] = []  # by the error page
        self._failures: list[Exception] = []
        self._stop = threading.Event()

    @property
    def acknowledged(self) -> int:
        return len(self.rolls) + len(self.moves)

    @contextmanager
    def playing(self) -> Iterator[None]:
        with ThreadPoolExecutor(len(self.players)) as pool:
            for player in self.players:
                pool.submit(self._play, player)
            try:
                yield
            except BaseException:
                self._failures.append(Failed("the drill was given up"))
                raise
            finally:
                self._stop.set()
        self._raise_any_failure()

    def wait_for_writes(self, more: int) -> None:
        wanted = self.acknowledged + more
        wait_until(lambda: self._failures or self.acknowledged >= wanted, "the site to take more writes")
        self._raise_any_failure()

    def _raise_any_failure(self) -> None:
        if self._failures:
            raise self._failures[0]

    def _play(self, player: Player) -> None:
        try:
            while not self._stop.is_set():
                self._move(player, random.choice(player.rooms))  # noqa: S311
                self._roll(player)
        except Exception as error:  # noqa: BLE001 (the main thread raises it)
            self._failures.append(error)

    def _roll(self, player: Player) -> None:
        form = self._insist(player, ROLLER).form("expression")
        if form is None:
            raise Failed("the roller has no form")
        form.values["expression"] = "4d6kh3+2"
        reply = self._insist(player, form)
        require(reply.location.startswith("/r/"), f"a roll got status {reply.status}")
        self.rolls[reply.location] = form.values["nonce"]

    def _move(self, player: Player, room: str) -> None:
        form = self._insist(player, room).form("form_key")
        if form and "/act/" in form.action:
            reply = self._insist(player, form)
            require(reply.location == room, f"{form.action} got status {reply.status}")
            self.moves.append(form.values["form_key"])

    def _insist(self, player: Player, what: str | Form) -> Reply:
        """As a person would: try the same thing again, until the site answers."""
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up and not self._failures:
            if reply := self._try(player, what):
                return reply
            time.sleep(0.25)
        raise Failed("the site stopped answering")

    def _try(self, player: Player, what: str | Form) -> Reply | None:
        port, browser = random.choice(self.ports), player.browser  # noqa: S311
        try:
            reply = browser.send(port, what) if isinstance(what, Form) else browser.get(port, what)
        except ConnectionRefusedError:
            return None
        except (ConnectionError, HTTPException):
            if isinstance(what, Form):
                self.cut_off.append(what.action)
            return None
        if reply.status < 500:
            return reply
        require(reply.status == 503 and EXPLANATION in reply.text, f"{reply.path} gave a bare {reply.status}")
        self.turned_away.append(reply.path)
        return None
