"""Text on its way elsewhere: cut to fit, or a link made absolute."""

from django.conf import settings

# For the address of a page that is pasted into forums, whose links come back with punctuation on the end.
LINK_END = r"[\])>.,;:!?*'\"/]*\Z"


def clipped(text: str, length: int) -> str:
    """Counts as a database does. Django's Truncator passes over accents, so its result can be too long."""
    return text if len(text) <= length else text[: length - 1] + "…"


def plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def absolute_url(path: str) -> str:
    """Never built from a request's Host header, which its sender chooses."""
    return f"{settings.SITE_URL}{path}"
