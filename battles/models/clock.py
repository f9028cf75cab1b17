"""The time that a player has for a move. Every deadline is worked out here, with no database or real clock.

The clock stops while its player is away, the battle is paused, a ruling is awaited or the site is down.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

Span = tuple[datetime, datetime]

NO_TIME = timedelta(0)
MOST_FOR_RULINGS = timedelta(days=14)  # in one move, or disputes would be a way to stall for ever
LONGEST_OUTAGE = timedelta(days=90)  # after a longer gap, the host's clock is not to be believed


class Hold(StrEnum):
    NONE = ""
    PAUSE = "pause"
    RULING = "ruling"


@dataclass(frozen=True)
class Clock:
    allowed: timedelta  # for each move
    left: timedelta  # at `read_at`
    read_at: datetime
    away: tuple[Span, ...] = ()
    hold: Hold = Hold.NONE
    for_rulings: timedelta = MOST_FOR_RULINGS  # how much longer rulings may hold it
    # When the site was found to have been down. Kept apart, so that a false date can be forgotten.
    back_up_at: datetime | None = None

    @property
    def warning(self) -> timedelta:
        """What is left at the reminder, and the least that anyone has when a hold or an outage ends."""
        return self.allowed / 4

    @property
    def due_at(self) -> datetime | None:
        return None if self.hold == Hold.PAUSE else self._when_left(NO_TIME)

    @property
    def remind_at(self) -> datetime | None:
        """None once that moment has passed."""
        clock = self._after_outage()
        if self.hold == Hold.PAUSE or clock.left <= self.warning:
            return None
        return clock._when_left(self.warning)

    def at(self, now: datetime) -> Self:
        """The same clock, read again. If the host's clock has gone back, no time has passed."""
        clock = self._after_outage() if self.back_up_at and self.back_up_at <= now else self
        passed = max(NO_TIME, now - clock.read_at)
        stopped = sum((min(end, now) - start for start, end in clock._stops() if start < now), NO_TIME)
        run = NO_TIME if clock.hold == Hold.PAUSE else passed - stopped
        held = min(passed, clock.for_rulings) if clock.hold == Hold.RULING else NO_TIME
        left, for_rulings = max(NO_TIME, clock.left - run), clock.for_rulings - held
        return replace(clock, left=left, read_at=now, for_rulings=for_rulings, back_up_at=None)

    def held(self, hold: Hold, now: datetime) -> Self:
        """Nobody can know when a hold will end, so they then have fair warning."""
        if hold == self.hold:
            return self
        clock = self.at(now)
        extra = NO_TIME if self.hold == Hold.NONE else max(NO_TIME, self.warning - clock.left)
        if self.hold == Hold.RULING:
            extra = min(extra, clock.for_rulings)
            clock = replace(clock, for_rulings=clock.for_rulings - extra)
        return replace(clock, hold=hold, left=clock.left + extra)

    def extended(self, now: datetime) -> Self:
        clock = self.at(now)
        return replace(clock, left=clock.left + self.allowed)

    def after_outage(self, now: datetime) -> Self:
        return replace(self, back_up_at=now)

    def put_back(self, now: datetime) -> Self:
        """The host's clock has gone back to `now`, so what was noted at a later date is not to be trusted."""
        return replace(self, read_at=min(self.read_at, now), back_up_at=None)

    def _after_outage(self) -> Self:
        if self.back_up_at is None:
            return self
        clock = replace(self, back_up_at=None).at(self.back_up_at)
        left = self.left if self.back_up_at - self.read_at > LONGEST_OUTAGE else clock.left
        return replace(clock, left=max(left, self.warning))

    def _when_left(self, left: timedelta) -> datetime:
        clock = self._after_outage()
        moment = clock.read_at + clock.left - left
        for start, end in clock._stops():
            if start <= moment:
                moment += end - start
        return moment

    def _stops(self) -> list[Span]:
        ruling = [(self.read_at, self.read_at + self.for_rulings)] if self.hold == Hold.RULING else []
        return _merged([*self.away, *ruling], self.read_at)


def _merged(spans: Iterable[Span], since: datetime) -> list[Span]:
    """In order and apart, without what lies before `since`."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        reached = merged[-1][1] if merged else since
        if end > reached:
            merged.append((max(start, reached), end))
    return merged
