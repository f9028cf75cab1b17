"""Posting to a Discord webhook. Its address is a password, so no error here repeats it."""

import re
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from typing import Annotated, Any
from urllib.error import HTTPError
from urllib.parse import parse_qs
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec

from pbpsite.posts import escape

# Only what follows this is stored, so nothing that an owner types can aim a request at another host.
API = "https://discord.com/api/webhooks/"
MESSAGE_LENGTH = 2000
TIMEOUT_SECONDS = 10

_WEBHOOK_URL = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/"
    r"(?P<hook>\d{1,25}/[\w-]{1,200})/?(?:\?(?P<query>\S*))?",
    re.ASCII | re.IGNORECASE,
)


class Failed(Exception):
    """Worth trying again later."""


class Gone(Exception):
    """The webhook was deleted, and Discord asks that it is not used again."""


class SlowDown(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class _RateLimit(msgspec.Struct):
    retry_after: Annotated[float, msgspec.Meta(ge=0, le=24 * 3600)]


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def read_address(url: str) -> str | None:
    """What we keep of a webhook's URL, or None if it is not one of Discord's."""
    if not (match := _WEBHOOK_URL.fullmatch(url)):
        return None
    address = f"{match['hook']}?wait=true"  # without this, a message that was not saved gives no error
    thread = parse_qs(match["query"] or "").get("thread_id", [""])[0]
    if not thread:
        return address
    return f"{address}&thread_id={thread}" if re.fullmatch(r"[0-9]{1,25}", thread) else None


def post(address: str, text: str, link: str) -> None:
    words = "\n".join(map(escape, text.splitlines()))[: MESSAGE_LENGTH - len(link) - 1]
    request = Request(  # noqa: S310
        API + address,
        data=msgspec.json.encode({"content": f"{words}\n{link}", "allowed_mentions": {"parse": []}}),
        headers={"Content-Type": "application/json", "User-Agent": "pbpsite (webhook)"},
    )
    try:
        build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS).close()
    except HTTPError as reply:
        with reply:
            raise _refusal(reply) from None
    except (OSError, HTTPException) as error:
        raise Failed(f"Discord could not be reached ({type(error).__name__})") from None


def _refusal(reply: HTTPError) -> Exception:
    if reply.code in {HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED}:
        return Gone()
    if reply.code == HTTPStatus.TOO_MANY_REQUESTS:
        try:
            return SlowDown(
                timedelta(seconds=msgspec.json.decode(reply.read(4096), type=_RateLimit).retry_after)
            )
        except (msgspec.MsgspecError, OSError, HTTPException):
            return Failed("Discord asked us to slow down")
    return Failed(f"Discord answered {reply.code}")
