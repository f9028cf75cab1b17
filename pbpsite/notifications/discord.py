"""Posting to a Discord webhook. Its address is a password, so no error here repeats it."""

import re
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec
from django.conf import settings

from pbpsite.posts import escape

# Only what follows this is stored, so nothing that an owner types can aim a request at another host.
API = "https://discord.com/api/v10/webhooks/"  # without a version, waits come in milliseconds
MESSAGE_LENGTH = 2000
TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600

_WEBHOOK_URL = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/"
    r"(?P<hook>\d{1,25}/[\w-]{1,200})/?(?:\?(?P<query>\S*))?",
    re.ASCII | re.IGNORECASE,
)


class Failed(Exception):
    """Worth trying again later. The message is for the community's owner."""


class Refused(Failed):
    """The same post would be refused again."""


class Gone(Exception):
    """The webhook was deleted, and Discord asks that it is not used again."""


class SlowDown(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class _Complaint(msgspec.Struct):
    message: str = ""
    retry_after: float | None = None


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


def post(address: str, text: str, link: str) -> timedelta | None:
    """Returns how long to wait before the next post, if this one used up the channel's allowance."""
    words = "\n".join(map(escape, text.splitlines()))[: MESSAGE_LENGTH - len(link) - 1]
    request = Request(  # noqa: S310
        API + address,
        data=msgspec.json.encode({"content": f"{words}\n{link}", "allowed_mentions": {"parse": []}}),
        headers={
            "Content-Type": "application/json",
            "User-Agent": f"DiscordBot ({settings.SITE_URL}, {version('pbpsite')})",
        },
    )
    try:
        with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as sent:
            spent = sent.headers["X-RateLimit-Remaining"] == "0"
            return _wait(sent.headers["X-RateLimit-Reset-After"]) if spent else None
    except HTTPError as reply:
        with reply:
            raise _refusal(reply) from None
    except (OSError, HTTPException) as error:
        raise Failed(f"Discord could not be reached ({type(error).__name__})") from None


def _refusal(reply: HTTPError) -> Exception:
    if reply.code in {HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED}:
        return Gone()
    complaint = _Complaint()
    with suppress(msgspec.MsgspecError, ValueError, OSError, HTTPException):  # a proxy may answer in HTML
        complaint = msgspec.json.decode(reply.read(4096), type=_Complaint)
    said = f"Discord answered {reply.code}: {complaint.message[:200]}".rstrip(": .")
    if reply.code == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _wait(complaint.retry_after) or _wait(reply.headers["Retry-After"])
        return SlowDown(wait) if wait else Failed(said)
    is_our_fault = 400 <= reply.code < 500 and reply.code != HTTPStatus.REQUEST_TIMEOUT
    return Refused(said) if is_our_fault else Failed(said)


def _wait(seconds: str | float | None) -> timedelta | None:
    with suppress(ValueError):
        if (number := float(seconds or 0)) > 0:
            return timedelta(seconds=min(number, LONGEST_WAIT_SECONDS))
    return None
