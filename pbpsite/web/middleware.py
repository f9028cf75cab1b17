"""What every request passes through. Each line here is paid for by every page."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
    UnreadablePostError,
)
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails
from isal import isal_zlib

from pbpsite.web.errors import SignInRequired, Withheld, problem, too_much
from pbpsite.web.limits import RateLimit, TooFast

logger = logging.getLogger(__name__)

BODY_INCOMPLETE = "pbpsite.body_incomplete"  # set by the server in a request's environment
REFUSALS = RateLimit("refused requests", times=300, per=timedelta(minutes=1))


class TextGZipMiddleware(GZipMiddleware):
    """Compresses everything but images, which are compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith("image/"):
            return response
        if isinstance(response, StreamingHttpResponse) and "gzip" in request.headers.get(
            "Accept-Encoding", ""
        ):
            response.streaming_content = _lightly_packed(iter(response))
            response["Content-Encoding"] = "gzip"
            patch_vary_headers(response, ["Accept-Encoding"])
            return response
        return super().process_response(request, response)


def _lightly_packed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """With the standard library's zlib, compression would be half of a long download's time."""
    packer = isal_zlib.compressobj(level=1, wbits=16 + isal_zlib.MAX_WBITS)
    for chunk in chunks:
        yield packer.compress(chunk)
    yield packer.flush()


class GuardMiddleware:
    """Turns away what no view should see, answers the site's own refusals, and sets the content policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.encoding:
            request.encoding = "utf-8"  # a sender's own choice, such as UTF-7, can spell lone surrogates
        response = _refuse_junk(request) or self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return answer_to(request, exception)


class RefusalLimitMiddleware:
    """A refused move is rolled back, and its own limit's count with it. This counts them from outside."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if request.method == "POST" and response.status_code in {400, 403, 409, 422}:
            with suppress(TooFast, OperationalError, InterfaceError):  # this refusal stands as it is
                if request.user.is_authenticated:
                    REFUSALS.hit(_credential(request), timezone.now())
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method == "POST" and _credential(request):
            try:
                REFUSALS.check(_credential(request), timezone.now())
            except (TooFast, OperationalError, InterfaceError) as error:
                return answer_to(request, error)
        return None


class LastingSessionMiddleware(SessionMiddleware):
    """Leaves a browser its cookie while the sign-in is stored. A clock that jumps ahead only hides it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response, name = super().process_response(request, response), settings.SESSION_COOKIE_NAME
        deleted = name in response.cookies and not response.cookies[name].value
        if deleted and Session.objects.filter(pk=request.COOKIES[name]).exists():
            del response.cookies[name]
        return response


def answer_to(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    if isinstance(exception, SignInRequired):
        return _to_sign_in(request)
    if isinstance(exception, Withheld):
        return problem(request, 403, "Withheld", str(exception))
    if isinstance(exception, TooFast):
        return problem(request, 429, "Too many tries", str(exception), exception.wait.total_seconds())
    if isinstance(exception, OperationalError | InterfaceError):
        logger.error("The database failed: %s", exception)
        reason = (
            "Its database is out of reach or its disk is full. Nothing was left half done. "
            "Try again in a minute, and tell the site's host if this goes on."
        )
        return problem(request, 503, "The site cannot do that just now", reason, retry_after=60)
    return None


def _credential(request: HttpRequest) -> str | None:
    if request.path.startswith("/api/"):
        return request.headers.get("Authorization", "").rpartition(" ")[2]
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME)


def _refuse_junk(request: HttpRequest) -> HttpResponse | None:
    # PostgreSQL cannot even compare text that holds a NUL.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return problem(
            request, 400, "That address is broken", "It holds a character that no address here has."
        )
    if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
        del request.COOKIES[settings.SESSION_COOKIE_NAME]
    length = str(request.META.get("CONTENT_LENGTH", ""))
    size = float(length) if length.isdecimal() else 0
    if size > settings.MAX_REQUEST_BYTES:
        return too_much(request, f"A form and its files can hold {settings.MAX_REQUEST_BYTES // 2**20} MB")
    if size > settings.MAX_URL_ENCODED_BYTES and request.content_type == "application/x-www-form-urlencoded":
        return too_much(request, f"This form can hold {settings.MAX_URL_ENCODED_BYTES // 1024} KB")
    if request.META.get(BODY_INCOMPLETE) or _stops_short(request, size):
        reason = "The connection dropped or stalled, so nothing was done. Go back and send it again."
        return problem(request, 400, "Only part of that arrived", reason)
    return None


def _stops_short(request: HttpRequest, size: float) -> bool:
    """Other WSGI servers pass on whatever arrived, and Django would take that for the whole form."""
    if BODY_INCOMPLETE in request.META or not 0 < size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return False
    try:
        return len(request.body) < size
    except UnreadablePostError:
        return True


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    htmx = HtmxDetails(request)
    if htmx:
        # Otherwise htmx would swap the sign-in page into a corner of the one being read.
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
    if request.method in {"GET", "HEAD"}:
        return redirect_to_login(request.get_full_path())
    # A form's own address may answer only POST, so go back to the page that held the form.
    return redirect_to_login(request.headers.get("Referer", "/"))
