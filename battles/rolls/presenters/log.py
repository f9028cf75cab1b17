"""A community's rolls, filtered and paged by key."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q

from battles.rolls.models import Roll, RollQuerySet
from battles.rolls.presenters.outcome import COLUMNS
from battles.rolls.words import folded
from characters.models import Character
from pbpsite.communities.models import Community, Member
from pbpsite.dice.notation import NotationError, parse

PAGE = 50
BATCH = 1000
SCAN = 5000  # The most rolls that one page looks through for a filter that no index serves.
KINDS = {
    "free": Q(battle=""),
    "battle": ~Q(battle=""),
    "void": Q(voided_at__isnull=False),
    "sealed": Q(sealed=True),
}


@dataclass(frozen=True)
class LogPage:
    rows: list[tuple[Any, ...]]
    before: int | None  # Where the next page starts, if there is one.


@dataclass(frozen=True)
class Log:
    community: Community
    member: Member | None = None
    character: Character | None = None
    kind: str = ""
    text: str = ""
    gm: bool = False

    def page(self, before: int | None = None, size: int = PAGE, columns: Sequence[str] = COLUMNS) -> LogPage:
        """Newest first."""
        key = "number" if self.member and not self.character else "pk"
        rolls = self._indexed().order_by(f"-{key}")
        if before is not None:
            rolls = rolls.filter(**{f"{key}__lt": before})
        floor = None
        if rest := self._unindexed():
            floor = rolls.values_list(key, flat=True)[SCAN : SCAN + 1].first()
            rolls = rolls.filter(rest, **{f"{key}__gte": floor or 0})
        found = list(rolls.values_list(*columns, key)[: size + 1])
        return LogPage(
            [row[:-1] for row in found[:size]], found[size - 1][-1] if len(found) > size else floor
        )

    def everything(self, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        page = self.page(None, BATCH, columns)
        yield from page.rows
        while page.before is not None:
            page = self.page(page.before, BATCH, columns)
            yield from page.rows

    def _indexed(self) -> RollQuerySet:
        rolls = Roll.objects.rolled()
        if self.character:
            return rolls.filter(self._readable(), character=self.character)
        if self.member:
            return rolls.filter(stream__member=self.member)
        rolls = rolls.filter(community=self.community)
        return rolls.filter(KINDS[self.kind]) if self.kind in ("void", "sealed") else rolls

    def _unindexed(self) -> Q:
        rest = KINDS.get(self.kind, Q())
        if self.member and self.character:
            rest &= Q(stream__member=self.member)
        if self.member and not self.member.is_active:
            rest &= Q(withheld=False)  # Or the filter would put a withheld name back.
        if self.text:
            rest &= self._readable() & _matching(self.text)
        return rest

    def _readable(self) -> Q:
        """A filter that matched hidden words would tell the reader what they are."""
        return Q(withheld=False) if self.gm else Q(withheld=False, sealed=False)


def _matching(text: str) -> Q:
    """Every word of it, in any order. Dice are stored as understood, not as typed."""
    spellings = [text]
    with suppress(NotationError):
        notation = parse(text)
        spellings.append(f"{notation.understood} {notation.label}")
    each = (Q(*(Q(words__contains=word) for word in folded(spelling).split())) for spelling in spellings)
    return reduce(or_, each)
