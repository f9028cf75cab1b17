"""Text cut to fit a column or a message."""


def clipped(text: str, length: int) -> str:
    """Counts as a database does. Django's Truncator passes over accents, so its result can be too long."""
    return text if len(text) <= length else text[: length - 1] + "…"
