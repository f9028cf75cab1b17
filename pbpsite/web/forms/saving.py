"""Edit forms for one address are saved one at a time, so each merges with what the last one stored.

The lock is a row in the database and not a transaction, which on SQLite would stop every other write
while a password is checked or a picture is read.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from pbpsite.web.errors import problem
from pbpsite.web.forms.declared.submission import UNFINISHED
from pbpsite.web.forms.edits import OPENED_WITH
from pbpsite.web.forms.once import LONGEST_WAIT, PAUSE
from pbpsite.web.middleware import answer_to
from pbpsite.web.services import locks


class SaveLockMiddleware:
    """Nothing before it may read `request.user`, or the account's forms would merge with an old copy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if hasattr(request, "has_lock"):
            with suppress(OperationalError, InterfaceError):  # the work is done, so its reply must go out
                locks.release(request.path)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if UNFINISHED & request.POST.keys() or not any(name.endswith(OPENED_WITH) for name in request.POST):
            return None
        give_up_at = time.monotonic() + LONGEST_WAIT.total_seconds()
        try:
            while not locks.take(request.path, timezone.now()):
                if time.monotonic() > give_up_at:
                    return problem(request, 409, "Others are saving this page", "Go back and save it again.")
                time.sleep(PAUSE)
        except (OperationalError, InterfaceError) as error:
            return answer_to(request, error)
        request.has_lock = True  # type: ignore[attr-defined]
        return None
