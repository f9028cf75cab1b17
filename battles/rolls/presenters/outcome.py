"""What a reader may see of a roll. Every page, image, post and export starts from here."""

from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec import Struct

from battles.rolls.models import Roll, shown_reason
from pbpsite.dice import rolling
from pbpsite.dice.notation import parse
from pbpsite.dice.sources import FixedDice
from pbpsite.rules.battle.log import LogLine
from pbpsite.web.text import clipped

# What `read_outcome` is given. A list of rolls loads only these, which is several times quicker than models.
COLUMNS = (
    *("header", "body", "code", "stream_id", "purpose"),
    *("sealed", "withheld", "voided_at", "void_reason", "reason_withheld"),
)


class VisibleRoll(Struct, gc=False):
    """The signed body, less whatever is sealed or withheld, and the notes that were added to it.

    A thread loads thousands. They hold no cycles, so they need not set off a full garbage collection.
    """

    roller: str | None = None
    character: str | None = None
    community: str = ""
    label: str = ""
    dice: tuple[tuple[int, int], ...] = ()
    result: str = ""
    nonce: str = ""
    secret: str = ""
    expression: str = ""
    totals: list[str] = []
    stats: dict[str, str] = {}
    sheet_version: int = 0
    sheet_is_draft: bool = False
    request: str = ""
    battle: str = ""
    battle_title: str = ""
    entry: int = 0
    command: Any = None
    lines: tuple[LogLine, ...] = ()
    automatic: str = ""
    # From the header.
    site: str = ""
    number: int = 0
    time: datetime = datetime.min.replace(tzinfo=UTC)
    # From the roll's row.
    code: str = ""
    stream: str = ""
    purpose: str = ""
    hidden: str = ""  # "sealed" or "withheld"
    sealed: bool = False  # Even when a GM can see it.
    void: bool = False
    void_reason: str = ""

    @property
    def who(self) -> str:
        return self.character or self.roller or ""

    @property
    def title(self) -> str:
        if self.hidden:
            return "A sealed roll" if self.hidden == "sealed" else "A roll whose text is withheld"
        return ": ".join(filter(None, [self.who, self.label])) or "A roll"

    @property
    def posted_title(self) -> str:
        """For wherever the roll is shown away from its page."""
        return f"Void: {self.title}" if self.void else self.title

    @property
    def headline(self) -> str:
        """The result in a few words."""
        return clipped(
            f"{self.expression} = {', '.join(self.totals)}" if self.expression else self.result, 120
        )

    @property
    def card_title(self) -> str:
        return clipped(self.posted_title, 80)

    @property
    def card_text(self) -> str:
        return clipped(self.result or "Only GMs can see it until it is unsealed.", 250)

    def replayed(self) -> rolling.Roll:
        """A free roll die by die, with those that were dropped, rerolled or exploded."""
        return rolling.roll(parse(self.expression), FixedDice(face for _, face in self.dice))


class _Stamp(Struct):
    site: str
    number: int
    time: datetime


_read_body = msgspec.json.Decoder(VisibleRoll).decode
_read_stamp = msgspec.json.Decoder(_Stamp).decode
columns_of = attrgetter(*COLUMNS)


def outcome_of(roll: Roll, *, gm: bool = False) -> VisibleRoll:
    """`gm` is for a GM of the roll's own community, who can see under a seal."""
    return read_outcome(columns_of(roll), gm=gm)


def outcomes_of(rolls: QuerySet[Roll], *, gm: bool = False) -> list[VisibleRoll]:
    return [read_outcome(row, gm=gm) for row in rolls.values_list(*COLUMNS)]


def read_outcome(row: tuple[Any, ...], *, gm: bool = False) -> VisibleRoll:
    header, body, code, stream, purpose, sealed, withheld, voided_at, reason, reason_withheld = row
    if sealed and not gm:
        outcome = VisibleRoll(hidden="sealed")
    else:
        outcome = _wordless(_read_body(body)) if withheld else _read_body(body)
    stamp = _read_stamp(header)
    outcome.site, outcome.number, outcome.time = stamp.site, stamp.number, stamp.time
    outcome.code, outcome.stream, outcome.purpose, outcome.sealed = code, stream, purpose, sealed
    if voided_at:
        outcome.void = True
        outcome.void_reason = shown_reason(reason, sealed=sealed, withheld=withheld or reason_withheld)
    return outcome


def _wordless(body: VisibleRoll) -> VisibleRoll:
    """The numbers stay, or withholding would be a way to bury a bad roll."""
    result = body.result if body.expression else ", ".join(f"d{sides}: {face}" for sides, face in body.dice)
    return VisibleRoll(
        dice=body.dice, result=result, expression=body.expression, totals=body.totals, hidden="withheld"
    )
