"""`format_html` without its support for lazy text, which is half the cost of drawing a form."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

NOTHING = SafeString("")


def fill(template: str, *values: object) -> SafeString:
    escaped = [value if type(value) is SafeString else escape(str(value)) for value in values]
    return SafeString(template.format(*escaped))


def fill_each(template: str, rows: Iterable[Iterable[object]]) -> SafeString:
    return joined([fill(template, *row) for row in rows])


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))
