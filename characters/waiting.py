"""What waits for a GM's decision."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from characters.models import Application, CatalogEntry, Status, Version
from pbpsite.communities.models import Community
from pbpsite.communities.models.member import Standing

MOST_SHOWN = 100  # of each kind, the oldest


@dataclass(frozen=True)
class Waiting:
    kind: str
    title: str
    by: str
    community: Community
    since: datetime
    url: str


def waiting_for_gms(communities: Collection[Community]) -> list[Waiting]:
    """Longest wait first, in three queries."""
    by_id = {community.pk: community for community in communities}
    unanswered = {
        "status": Status.WAITING,
        "author__community__in": by_id,
        "author__standing": Standing.ACTIVE,
    }
    sheets = Version.objects.filter(character__retired=False, character__withheld=False, **unanswered)
    applications = Application.objects.filter(
        character__retired=False, character__withheld=False, **unanswered
    ).select_related("character")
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
        )
        for kind, works in kinds.items()
        for work in works.select_related("author__user").order_by("written_at")[:MOST_SHOWN]
    ]
    return sorted(found, key=lambda each: each.since)
