"""What every request passes through. Each line here is paid for by every page."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from pbpsite.ops.worker import DOWNLOADS_FULL
from pbpsite.web.errors import SignInRequired, Withheld, problem, too_much
from pbpsite.web.limits import TooFast

logger = logging.getLogger(__name__)


class TextGZipMiddleware(GZipMiddleware):
    """Compresses everything but images, which are compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith("image/"):
            return response
        return super().process_response(request, response)


class GuardMiddleware:
    """Turns away what no view should see, answers the site's own refusals, and sets the content policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.encoding:
            request.encoding = "utf-8"  # a sender's own choice, such as UTF-7, can spell lone surrogates
        response = _refuse_junk(request) or self.get_response(request)
        if response.streaming and request.META.get(DOWNLOADS_FULL):
            reason = "The site is sending other large files. Try again in a minute."
            response = problem(request, 503, "Too many downloads at once", reason, retry_after=60)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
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
    return None


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    htmx = HtmxDetails(request)
    if htmx:
        # Otherwise htmx would swap the sign-in page into a corner of the one being read.
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
    if request.method in {"GET", "HEAD"}:
        return redirect_to_login(request.get_full_path())
    # A form's own address may answer only POST, so go back to the page that held the form.
    return redirect_to_login(request.headers.get("Referer", "/"))
