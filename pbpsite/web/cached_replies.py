"""Replies that are drawn once, and then kept in this server's memory."""

from collections.abc import Callable
from hashlib import blake2b

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse


def kept_reply(
    request: HttpRequest, cache_name: str, key: object, draw: Callable[[], bytes], headers: dict[str, str]
) -> HttpResponse:
    """A browser keeps its copy too, but must ask each time whether it still holds."""
    cache, name = caches[cache_name], _fingerprint(ascii(key).encode())
    if (kept := cache.get(name)) is None:
        content = draw()
        cache.set(name, kept := (content, f'W/"{_fingerprint(content)}"'))
    content, tag = kept
    headers = {"Cache-Control": "no-cache", "ETag": tag} | headers
    if request.META.get("HTTP_IF_NONE_MATCH") == tag:
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(content, headers=headers)


def _fingerprint(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
