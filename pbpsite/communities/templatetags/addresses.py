"""Addresses of pages and static files, remembered because every page asks for the same few."""

from functools import lru_cache
from typing import Any

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString


@lru_cache(maxsize=4096)
def link(name: str, *args: str | int) -> SafeString:
    return escape(reverse(name, args=args))


@lru_cache(maxsize=64)
def asset(path: str) -> SafeString:
    return escape(static(path))


@receiver(setting_changed)
def forget_addresses(**kwargs: Any) -> None:
    link.cache_clear()
    asset.cache_clear()
