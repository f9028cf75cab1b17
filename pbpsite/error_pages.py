"""The site's own refusals and failures, as a page or, under /api/, as JSON."""

import math

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults


def problem(
    request: HttpRequest, status: int, title: str, reason: str, retry_after: float | None = None
) -> HttpResponse:
    """A page that needs neither the session nor the database."""
    response: HttpResponse
    if request.path.startswith("/api/"):
        code = "unavailable" if status >= 500 else "unreadable"
        response = JsonResponse({"error": {"code": code, "message": reason, "fields": []}}, status=status)
    else:
        page = render_to_string("problem.html", {"title": title, "reason": reason})
        response = HttpResponse(page, status=status)
    response["Cache-Control"] = "no-store"
    if retry_after is not None:
        response["Retry-After"] = math.ceil(retry_after)
    return response


def too_much(request: HttpRequest, limit: str) -> HttpResponse:
    return problem(request, 413, "That is too much to send", f"{limit} at most. Go back and send less.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's 400 page, unless the cause is a host's most likely mistake."""
    if isinstance(exception, DisallowedHost):
        reason = "If you host this site, set PBP_SITE_URL to its public address and start it again."
        return problem(request, 400, "This site does not answer to that name", reason)
    if isinstance(exception, RequestDataTooBig):
        return too_much(
            request, f"A form can hold {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB of text"
        )
    return defaults.bad_request(request, exception)
