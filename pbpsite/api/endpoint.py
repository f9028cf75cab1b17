"""What every endpoint shares: the token, the method, and refusals as JSON."""

import math
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from battles.policy.freshness import Stale
from pbpsite.api import services
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Invalid, Problem, Refusal
from pbpsite.web.errors import api_error
from pbpsite.web.limits import TooFast
from pbpsite.web.text import absolute_url

View = Callable[..., HttpResponse]

NO_TOKEN = "Send a token that has not been revoked, in the header “Authorization: Bearer TOKEN”."  # noqa: S105
NOT_FOUND = "There is nothing at this address in the token's community."


def endpoint(method: str) -> Callable[[View], View]:
    """The view is called with the request, the token's member and the address's parts."""

    def decorate(view: View) -> View:
        @csrf_exempt  # cookies count for nothing here, so another site has nothing to borrow
        @wraps(view)
        def answer(request: HttpRequest, **parts: Any) -> HttpResponse:
            if request.method != method:
                return error(405, "method", f"This address takes {method}.", headers={"Allow": method})
            scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
            member = services.token_holder(secret.strip()) if scheme.lower() == "bearer" else None
            if member is None:
                return error(401, "token", NO_TOKEN, headers={"WWW-Authenticate": "Bearer"})
            request.user = member.user  # so that the pages' own permission checks serve
            try:
                return view(request, member, **parts)
            except (Http404, PermissionDenied, Refusal, TooFast) as refusal:
                return _refused(refusal)

        return answer

    return decorate


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return error(404, "not_found", "The API has no such address. Each one ends with a slash.")


def reply(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return HttpResponse(stored.dumps(content), "application/json", status, headers=headers)


def next_url(request: HttpRequest, query: str) -> str | None:
    return absolute_url(request.path + query) if query else None


def error(
    status: int,
    code: str,
    message: str,
    problems: Iterable[Problem] = (),
    headers: dict[str, str] | None = None,
) -> HttpResponse:
    return reply(api_error(code, message, problems), status, headers)


def _refused(refusal: Exception) -> HttpResponse:
    message = str(refusal)
    match refusal:
        case Invalid():
            return error(400, "invalid", message, refusal.problems)
        case PermissionDenied():
            return error(403, "forbidden", message)
        case Http404():
            return error(404, "not_found", NOT_FOUND)
        case TooFast():
            wait = {"Retry-After": str(math.ceil(refusal.wait.total_seconds()))}
            return error(429, "too_fast", message, headers=wait)
        case _:
            return error(409, "stale" if isinstance(refusal, Stale) else "refused", message)
