"""A community's rolls, filtered and paged by key."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from battles.rolls.models import Roll, RollQuerySet
from characters.models import Character
from pbpsite.communities.models import Community, Member

PAGE = 50
SCAN = 5000  # The most rolls that one page looks through for a filter that no index serves.
KINDS = {
    "free": Q(battle=""),
    "battle": ~Q(battle=""),
    "void": Q(voided_at__isnull=False),
    "sealed": Q(sealed=True),
}


@dataclass(frozen=True)
class Page:
    rolls: list[Roll]
    before: int | None  # Where the next page starts, if there is one.


@dataclass(frozen=True)
class Log:
    community: Community
    member: Member | None = None
    character: Character | None = None
    kind: str = ""
    text: str = ""
    gm: bool = False

    def page(self, before: int | None = None, size: int = PAGE) -> Page:
        """Newest first."""
        key = "number" if self.member and not self.character else "pk"
        rolls = self._indexed().order_by(f"-{key}")
        if before is not None:
            rolls = rolls.filter(**{f"{key}__lt": before})
        floor = None
        if rest := self._unindexed():
            floor = rolls.values_list(key, flat=True)[SCAN : SCAN + 1].first()
            rolls = rolls.filter(rest, **{f"{key}__gte": floor or 0})
        found = list(rolls.with_receipts()[: size + 1])
        return Page(found[:size], getattr(found[size - 1], key) if len(found) > size else floor)

    def everything(self) -> Iterator[Roll]:
        page = self.page(size=500)
        yield from page.rolls
        while page.before is not None:
            page = self.page(page.before, size=500)
            yield from page.rolls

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
            rest &= self._readable() & Q(words__contains=self.text.casefold())
        return rest

    def _readable(self) -> Q:
        """A filter that matched hidden words would tell the reader what they are."""
        return Q(withheld=False) if self.gm else Q(withheld=False, sealed=False)
