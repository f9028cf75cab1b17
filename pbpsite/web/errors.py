"""The site's own refusals and failures, as a page or, under /api/, as JSON."""

import math
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, PermissionDenied, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from pbpsite.rules.problems import Problem


class SignInRequired(Exception):
    """Sends a visitor to the sign-in page, and afterwards back."""


class Withheld(PermissionDenied):
    def __init__(self, what: str) -> None:
        super().__init__(f"The site's administrator has withheld this {what}.")


def problem(
    request: HttpRequest, status: int, title: str, reason: str, retry_after: float | None = None
) -> HttpResponse:
    """A page that needs neither the session nor the database."""
    response: HttpResponse
    if request.path.startswith("/api/"):
        code = {429: "too_fast", 503: "unavailable"}.get(status, "unreadable")
        response = JsonResponse(api_error(code, reason), status=status)
    else:
        page = render_to_string("problem.html", {"title": title, "reason": reason})
        response = HttpResponse(page, status=status)
    response["Cache-Control"] = "no-store"
    if retry_after is not None:
        response["Retry-After"] = math.ceil(retry_after)
    return response


def api_error(code: str, message: str, problems: Iterable[Problem] = ()) -> dict[str, Any]:
    fields = [
        {"field": ".".join(map(str, each.path)), "message": each.message} for each in problems if each.path
    ]
    return {"error": {"code": code, "message": message, "fields": fields}}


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
