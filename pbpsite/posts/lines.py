"""A forum post before it has a dialect: lines made of spans."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Own:
    """Our own fixed words or figures, printed as they are. Never anything that a user typed."""

    text: str


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Italic:
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    text: str


@dataclass(frozen=True, slots=True)
class LinkedImage:
    url: str
    image: str
    text: str


# A bare string is escaped, so forgetting to mark one is harmless.
Span = str | Own | Bold | Italic | Link | LinkedImage
Line = Sequence[Span]
