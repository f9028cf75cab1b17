"""What a reader may see of a roll. Every page, image, post and export starts from here."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from battles.rolls.models import Roll
from pbpsite.dice import rolling
from pbpsite.dice.notation import parse
from pbpsite.dice.sources import FixedDice
from pbpsite.rules.battle.log import LogLine
from pbpsite.web.excerpts import clipped


class Outcome(Struct):
    """The signed body, less whatever is sealed or withheld."""

    roller: str | None = None
    character: str | None = None
    community: str = ""
    label: str = ""
    dice: list[tuple[int, int]] = []
    result: str = ""
    nonce: str = ""
    secret: str = ""
    expression: str = ""
    totals: list[str] = []
    request: str = ""
    battle: str = ""
    battle_title: str = ""
    entry: int = 0
    command: Any = None
    lines: list[LogLine] = []
    automatic: str = ""
    time: datetime = datetime.min.replace(tzinfo=UTC)  # From the header.
    hidden: str = ""  # "sealed" or "withheld"

    @property
    def who(self) -> str:
        return self.character or self.roller or ""

    @property
    def title(self) -> str:
        if self.hidden:
            return "A sealed roll" if self.hidden == "sealed" else "A roll whose text is withheld"
        return ": ".join(filter(None, [self.who, self.label])) or "A roll"

    @property
    def headline(self) -> str:
        """The result in a few words."""
        return f"{self.expression} = {', '.join(self.totals)}" if self.expression else self.result

    @property
    def card_title(self) -> str:
        return clipped(self.title, 74)  # Of 80, which leaves room for "Void: ".

    @property
    def card_text(self) -> str:
        return clipped(self.result or "Only GMs can see it until it is unsealed.", 250)

    def replayed(self) -> rolling.Roll:
        """A free roll die by die, with those that were dropped, rerolled or exploded."""
        return rolling.roll(parse(self.expression), FixedDice(face for _, face in self.dice))


class _Stamp(Struct):
    time: datetime


_read_body = msgspec.json.Decoder(Outcome).decode
_read_stamp = msgspec.json.Decoder(_Stamp).decode


def outcome_of(roll: Roll, *, gm: bool = False) -> Outcome:
    """`gm` is for a GM of the roll's own community, who can see under a seal."""
    if roll.sealed and not gm:
        outcome = Outcome(hidden="sealed")
    elif roll.withheld:
        outcome = _wordless(_read_body(roll.body))
    else:
        outcome = _read_body(roll.body)
    outcome.time = _read_stamp(roll.header).time
    return outcome


def _wordless(body: Outcome) -> Outcome:
    """The numbers stay, or withholding would be a way to bury a bad roll."""
    result = body.result if body.expression else ", ".join(f"d{sides}: {face}" for sides, face in body.dice)
    return Outcome(
        dice=body.dice, result=result, expression=body.expression, totals=body.totals, hidden="withheld"
    )
