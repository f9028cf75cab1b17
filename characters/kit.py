"""The catalog entries that a character has."""

from collections import Counter
from dataclasses import dataclass

from characters.content import Kit
from characters.models import Character, Entry
from pbpsite.communities.models import Community

MOST_ENTRIES = 100
MOST_OF_ONE = 999


@dataclass(frozen=True)
class Holding:
    entry: Entry
    quantity: int

    def __str__(self) -> str:
        return self.entry.name if self.quantity == 1 else f"{self.entry} ×{self.quantity}"


def holdings(community: Community, kit: Kit) -> list[Holding]:
    """An entry that has been withdrawn from the catalog no longer counts."""
    return [Holding(entry, kit[entry.pk]) for entry in community.catalog.approved().filter(pk__in=kit)]


def reserved(character: Character) -> Counter[str]:
    """The consumables that are away in battles."""
    away: Counter[str] = Counter()
    for kit in character.outings.running().values_list("reserved", flat=True):
        away.update(kit)
    return away
