"""A form that is sent twice is carried out once, and the second sending gets the first one's reply.

Django masks the CSRF token afresh on every page. So the same token with the same values, from the same
browser, is the same press of a button, and no form needs a key of its own.
"""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from nacl.encoding import Base64Encoder
from nacl.secret import SecretBox

from pbpsite.web.errors import problem
from pbpsite.web.forms.declared.submission import UNFINISHED
from pbpsite.web.middleware import answer_to
from pbpsite.web.models import SentForm
from pbpsite.web.services import sent_forms

LONGEST_WAIT = timedelta(seconds=15)  # for the first sending to finish
PAUSE = 0.05  # seconds
ALREADY_SENT = "You had already sent that form, so nothing was done this time."

View = TypeVar("View")


def safe_to_repeat(view: View) -> View:
    """For a view that changes nothing, or that keeps a key of its own. It saves two writes."""
    view.safe_to_repeat = True  # type: ignore[attr-defined]
    return view


def done(response: HttpResponse) -> HttpResponse:
    """For a view that changes something and then, instead of redirecting, answers with a page."""
    response.done = True  # type: ignore[attr-defined]
    return response


class OnceMiddleware:
    """It stands outside the session and message middleware, so that a reply is kept with its cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if sending := getattr(request, "first_sending", None):
            with suppress(OperationalError, InterfaceError):  # the work is done, so its reply must go out
                sending.finish(response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "safe_to_repeat") or hasattr(view, "csrf_exempt"):
            return None
        # A script may send the cookie itself as its token, which tells no two sendings apart.
        from_a_page = request.POST.get("csrfmiddlewaretoken") not in {
            None,
            request.COOKIES.get(settings.CSRF_COOKIE_NAME),
        }
        if not from_a_page or UNFINISHED & request.POST.keys():
            return None
        sending = Sending(request)
        try:
            earlier = sending.claim()
        except (OperationalError, InterfaceError) as error:
            return answer_to(request, error)
        if earlier is None:
            request.first_sending = sending  # type: ignore[attr-defined]
            return None
        if not earlier.reply:
            reason = (
                "The site has not finished with it. Look whether it was done before you fill it in again."
            )
            return problem(request, 409, "That form was already sent", reason)
        if SentForm.objects.filter(sender=earlier.sender, pk__gt=earlier.pk).exists():
            messages.info(request, ALREADY_SENT)  # the first reply's own message may no longer be true
        return sending.replay(earlier)


class Sending:
    def __init__(self, request: HttpRequest) -> None:
        cookies = [
            request.COOKIES.get(each) for each in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
        ]
        # The browser draws a new nonce for every try.
        values = sorted(pair for pair in request.POST.lists() if pair[0] != "nonce")
        files = [_file_digest(file) for _, each in request.FILES.lists() for file in each]
        everything = _digest("form", [cookies, request.get_full_path(), values, files])
        self.sender = _digest("sender", cookies).hex()
        self.key = _digest("key", everything.hex()).hex()
        # A reply may hold a sign-in or an API token, so only the same form can unlock it.
        self.cipher = SecretBox(everything)

    def claim(self) -> SentForm | None:
        """None if this sending is the first. Otherwise the first, once it has finished or seems stuck."""
        start = time.monotonic()
        while True:
            now = timezone.now()
            sent, first = sent_forms.note(self.key, self.sender, now)
            if first:
                return None
            waited = max(now - sent.sent_at, timedelta(seconds=time.monotonic() - start))
            if sent.reply or waited >= LONGEST_WAIT:
                return sent
            time.sleep(PAUSE)

    def finish(self, response: HttpResponseBase) -> None:
        """A form that came back unfinished or failed has changed nothing, and may be tried again."""
        redirects = "Location" in response or "HX-Redirect" in response
        if isinstance(response, HttpResponse) and (redirects or hasattr(response, "done")):
            cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            reply = [response.status_code, dict(response.headers), cookies, response.text]
            locked = self.cipher.encrypt(json.dumps(reply).encode(), encoder=Base64Encoder)
            sent_forms.keep_reply(self.key, locked.decode())
        else:
            sent_forms.forget(self.key)

    def replay(self, earlier: SentForm) -> HttpResponse:
        reply = self.cipher.decrypt(earlier.reply.encode(), encoder=Base64Encoder)
        status, headers, cookies, text = json.loads(reply)
        response = HttpResponse(text, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response


def _digest(purpose: str, value: Any) -> bytes:
    return salted_hmac(f"once.{purpose}", json.dumps(value), algorithm="sha256").digest()


def _file_digest(file: Any) -> str:
    digest = hashlib.sha256(file.read()).hexdigest()
    file.seek(0)
    return digest
