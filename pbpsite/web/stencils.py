"""HTML that is drawn once with blanks in it, and filled in for each request.

Filling a blank takes a small part of the time that the template engine needs to print a variable.
"""

import html
import secrets
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString

_MARK = secrets.token_hex(8)  # never leaves the process, so nobody's text can pass for a blank


def blank(name: str) -> str:
    """Stands in for a text that a template only prints, with no filter.

    It can also pass for an id in `url`, if `name` is a short word of letters only.
    """
    return f"{_MARK}{name}{_MARK}"


def fill(stencil: str, texts: Mapping[str, str]) -> SafeString:
    pieces = stencil.split(_MARK)
    pieces[1::2] = (_escaped(texts[name]) for name in pieces[1::2])
    return SafeString("".join(pieces))


def context_of(shape: Mapping[str, object], texts: Mapping[str, str]) -> dict[str, Any]:
    """A text called "post.plain" becomes an item of the mapping `post`."""
    context: dict[str, Any] = dict(shape)
    for name, text in texts.items():
        group, _, key = name.rpartition(".")
        (context.setdefault(group, {}) if group else context)[key] = text
    return context


def render(template: str, shape: Mapping[str, Hashable], texts: Mapping[str, str]) -> SafeString:
    """The template in `context_of` these, but drawn only once for each shape and set of empty texts.

    It may do anything with `shape`. It may only print a text, ask if it is empty, or pass an id to `url`.
    """
    return fill(_cut(template, tuple(shape.items()), tuple(filter(texts.get, texts))), texts)


@lru_cache(maxsize=64)
def _cut(template: str, shape: tuple[tuple[str, Hashable], ...], names: tuple[str, ...]) -> str:
    return render_to_string(template, context_of(dict(shape), {name: blank(name) for name in names}))


def _escaped(text: str) -> str:
    return text if isinstance(text, SafeString) else html.escape(text)


@receiver([setting_changed, file_changed])
def forget_stencils(**kwargs: Any) -> None:
    _cut.cache_clear()
