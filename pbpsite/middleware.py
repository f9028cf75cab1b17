"""What every request passes through. Each line here is paid for by every page."""

import logging
import math
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.views import defaults
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from pbpsite.communities.access import SignInRequired, Withheld
from pbpsite.communities.throttle import TooFast
from pbpsite.worker import DOWNLOADS_FULL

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
            response = _problem(request, 503, "Too many downloads at once", reason, retry_after=60)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, SignInRequired):
            return _to_sign_in(request)
        if isinstance(exception, Withheld):
            return _problem(request, 403, "Withheld", str(exception))
        if isinstance(exception, TooFast):
            return _problem(request, 429, "Too many tries", str(exception), exception.wait.total_seconds())
        if isinstance(exception, OperationalError | InterfaceError):
            logger.error("The database failed: %s", exception)
            reason = (
                "Its database is out of reach or its disk is full. Nothing was left half done. "
                "Try again in a minute, and tell the site's host if this goes on."
            )
            return _problem(request, 503, "The site cannot do that just now", reason, retry_after=60)
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's 400 page, unless the cause is a host's most likely mistake."""
    if isinstance(exception, DisallowedHost):
        reason = "If you host this site, set PBP_SITE_URL to its public address and start it again."
        return _problem(request, 400, "This site does not answer to that name", reason)
    if isinstance(exception, RequestDataTooBig):
        return _too_much(
            request, f"A form can hold {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB of text"
        )
    return defaults.bad_request(request, exception)


def _refuse_junk(request: HttpRequest) -> HttpResponse | None:
    # PostgreSQL cannot even compare text that holds a NUL.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return _problem(
            request, 400, "That address is broken", "It holds a character that no address here has."
        )
    length = str(request.META.get("CONTENT_LENGTH", ""))
    size = float(length) if length.isdecimal() else 0
    if size > settings.MAX_REQUEST_BYTES:
        return _too_much(request, f"A form and its files can hold {settings.MAX_REQUEST_BYTES // 2**20} MB")
    if size > settings.MAX_URL_ENCODED_BYTES and request.content_type == "application/x-www-form-urlencoded":
        return _too_much(request, f"This form can hold {settings.MAX_URL_ENCODED_BYTES // 1024} KB")
    return None


def _too_much(request: HttpRequest, limit: str) -> HttpResponse:
    return _problem(request, 413, "That is too much to send", f"{limit} at most. Go back and shorten it.")


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    htmx = HtmxDetails(request)
    if htmx:
        # Otherwise htmx would swap the sign-in page into a corner of the one being read.
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
    if request.method in {"GET", "HEAD"}:
        return redirect_to_login(request.get_full_path())
    # A form's own address may answer only POST, so go back to the page that held the form.
    return redirect_to_login(request.headers.get("Referer", "/"))


def _problem(
    request: HttpRequest, status: int, title: str, reason: str, retry_after: float | None = None
) -> HttpResponse:
    """A page that needs neither the session nor the database."""
    response: HttpResponse
    if request.path.startswith("/api/"):
        code = "unavailable" if status >= 500 else "unreadable"
        response = JsonResponse({"error": {"code": code, "message": reason, "fields": []}}, status=status)
    else:
        page = render_to_string("communities/problem.html", {"title": title, "reason": reason})
        response = HttpResponse(page, status=status)
    response["Cache-Control"] = "no-store"
    if retry_after is not None:
        response["Retry-After"] = math.ceil(retry_after)
    return response
