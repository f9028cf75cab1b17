"""Absolute links, for text that leaves the site."""

from django.conf import settings


def absolute_url(path: str) -> str:
    """Never built from a request's Host header, which its sender chooses."""
    return f"{settings.SITE_URL}{path}"
