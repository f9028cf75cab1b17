"""Edit forms for one address are saved one at a time, so each merges with what the last one stored.

The turn is a count in the database and not a transaction, which on SQLite would stop every other write
while a password is checked or a picture is read.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from pbpsite.web.forms.declared.submission import UNFINISHED
from pbpsite.web.forms.edits import OPENED_WITH
from pbpsite.web.forms.once import LONGEST_WAIT, PAUSE
from pbpsite.web.limits import RateLimit, TooFast
from pbpsite.web.middleware import answer_to

# The period ends the turn of a server that died.
TURN = RateLimit("saves of this page at once", times=1, per=LONGEST_WAIT - timedelta(seconds=1))


class SaveInTurnMiddleware:
    """Nothing before it may read `request.user`, or the account's forms would merge with an old copy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if hasattr(request, "has_turn"):
            with suppress(OperationalError, InterfaceError):  # the work is done, so its reply must go out
                TURN.clear(request.path)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if UNFINISHED & request.POST.keys() or not any(name.endswith(OPENED_WITH) for name in request.POST):
            return None
        try:
            _wait_for_turn(request.path)
        except (TooFast, OperationalError, InterfaceError) as error:
            return answer_to(request, error)
        request.has_turn = True  # type: ignore[attr-defined]
        return None


def _wait_for_turn(path: str) -> None:
    for _ in range(int(LONGEST_WAIT.total_seconds() / PAUSE)):
        with suppress(TooFast):
            return TURN.hit(path, timezone.now())
        time.sleep(PAUSE)
    return TURN.hit(path, timezone.now())
