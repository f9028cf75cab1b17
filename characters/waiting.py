"""What waits for a GM's decision, and what a GM has sent back."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from characters.models import Application, CatalogEntry, Character, ReviewStatus, Version
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Standing

MOST_SHOWN = 100  # of each kind, the oldest


@dataclass(frozen=True)
class Waiting:
    kind: str
    title: str
    by: str
    community: Community
    since: datetime
    url: str
    sheet: Version | None = None


@dataclass(frozen=True)
class Returned:
    kind: str
    subject: Character | Application | CatalogEntry
    since: datetime


def waiting_for_gms(communities: Collection[Community]) -> list[Waiting]:
    """Longest wait first, in three queries."""
    by_id = {community.pk: community for community in communities}
    unanswered = {
        "status": ReviewStatus.WAITING,
        "author__community__in": by_id,
        "author__standing": Standing.ACTIVE,
    }
    sheets = Version.objects.filter(character__retired=False, character__withheld=False, **unanswered)
    applications = Application.objects.filter(
        character__retired=False, character__withheld=False, **unanswered
    ).select_related("character__community")
    proposals = CatalogEntry.objects.filter(community__in=by_id, **unanswered)
    kinds = {"Sheet": sheets, "Level application": applications, "Catalog proposal": proposals}
    found = [
        Waiting(
            kind,
            str(work),
            work.author.name,
            by_id[work.author.community_id],
            work.written_at,
            work.get_absolute_url(),
            work if isinstance(work, Version) else None,
        )
        for kind, works in kinds.items()
        for work in works.select_related("author__user").order_by("written_at")[:MOST_SHOWN]
    ]
    return sorted(found, key=lambda each: each.since)


def returned_to(user: User) -> list[Returned]:
    """What a GM has sent back and its author has not yet answered, longest wait first."""
    returned = {"status": ReviewStatus.RETURNED, "author__in": user.memberships.active()}
    in_play = {"character__retired": False, "character__withheld": False}
    later = Application.objects.filter(character=OuterRef("character"), pk__gt=OuterRef("pk"))
    sheets = Version.objects.filter(character__edit=F("pk"), **in_play, **returned)
    applications = Application.objects.filter(~Exists(later), **in_play, **returned)
    kinds: dict[str, QuerySet[Any]] = {
        "sheet": sheets.select_related("character"),
        "application": applications.select_related("character__approved", "character__community"),
        "proposal": CatalogEntry.objects.filter(secret=False, withheld=False, **returned),
    }
    found = [
        Returned(kind, work.character if kind == "sheet" else work, work.reviewed_at)
        for kind, works in kinds.items()
        for work in works.order_by("reviewed_at")[:MOST_SHOWN]
        if kind != "application" or work.is_for_next_level
    ]
    return sorted(found, key=lambda each: each.since)
