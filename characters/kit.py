"""The catalog entries that a character has."""

from collections import Counter
from dataclasses import dataclass, replace

from characters.content import Content, Kit
from characters.models import CatalogEntry, Character
from pbpsite.communities.models import Community, Member

LABEL = "From the catalog"
MOST_ENTRIES = 100
MOST_OF_ONE = 999


@dataclass(frozen=True)
class Holding:
    entry: CatalogEntry
    quantity: int

    def __str__(self) -> str:
        return self.entry.name if self.quantity == 1 else f"{self.entry} ×{self.quantity}"


def holdings(community: Community, kit: Kit) -> list[Holding]:
    """An entry that has been withdrawn from the catalog no longer counts."""
    return [Holding(entry, kit[entry.pk]) for entry in community.catalog.approved().filter(pk__in=kit)]


def without_secrets(character: Character, content: Content, reader: Member | None) -> Content:
    """Only GMs read a secret entry, unless it is on the approved sheet. It may have become one since."""
    if reader and reader.is_gm:
        return content
    unshown = content.kit.keys() - (character.approved.kit if character.approved else ())
    secret = set(character.community.catalog.filter(pk__in=unshown, secret=True).values_list("pk", flat=True))
    return replace(content, kit={pk: quantity for pk, quantity in content.kit.items() if pk not in secret})


def reserved(character: Character) -> Counter[str]:
    """The consumables that are away in battles."""
    away: Counter[str] = Counter()
    for kit in character.participations.running().values_list("reserved", flat=True):
        away.update(kit)
    return away
