"""A system's rules page, as data: our own words, with tables drawn from the code."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Basis(StrEnum):
    """What a ruling rests on."""

    TEXT = "follows from the rulebook"
    SEEN = "seen in play on the forum"
    INFERRED = "inferred"
    INVENTED = "invented as a placeholder"


@dataclass(frozen=True)
class Ruling:
    """Our answer to something that the rulebook leaves open."""

    text: str
    basis: Basis


@dataclass(frozen=True)
class Table:
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


Part = str | Ruling | Table


@dataclass(frozen=True)
class Section:
    """Bare strings are paragraphs of the book's own rules. Offers link here by `anchor`."""

    anchor: str
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Guide:
    credit: str
    sections: Sequence[Section]


def from_text(text: str) -> Ruling:
    return Ruling(text, Basis.TEXT)


def seen_in_play(text: str) -> Ruling:
    return Ruling(text, Basis.SEEN)


def inferred(text: str) -> Ruling:
    return Ruling(text, Basis.INFERRED)


def invented(text: str) -> Ruling:
    return Ruling(text, Basis.INVENTED)
