"""A forum post before it has a dialect: lines made of spans."""

from collections.abc import Sequence
from dataclasses import dataclass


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


@dataclass(frozen=True, slots=True)
class Box:
    """A quote or a spoiler. It takes a paragraph to itself."""

    kind: str
    title: str
    lines: "Sequence[Line]"


# All text is escaped, the site's own too: a forum makes a smiley of (10 + 8), whoever wrote it.
Span = str | Bold | Italic | Link | LinkedImage | Box
Line = Sequence[Span]
