"""The catalog entries that a character has."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from characters.content import Kit
from characters.models import Character, Entry
from pbpsite.communities.models import Community
from pbpsite.rules.fields import Choice, Field, Number, Options, fold
from pbpsite.rules.problems import Invalid

LABEL = "From the catalog"
MOST_ENTRIES = 100
MOST_OF_ONE = 999


@dataclass(frozen=True)
class Holding:
    entry: Entry
    quantity: int

    def __str__(self) -> str:
        return self.entry.name if self.quantity == 1 else f"{self.entry} ×{self.quantity}"


@dataclass(frozen=True, eq=False)
class EntryChoice(Choice):
    """An entry by id or by name. A catalog is too long to search, or to list in a message."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {fold(name): pk for pk, name in self.options.items()}

    def read(self, raw: Any) -> str:
        if found := str(raw) if str(raw) in self.options else self._by_name.get(fold(raw)):
            return found
        raise Invalid.because(f"“{str(raw)[:60]}” is not in the catalog.")


def row_fields(names: Options) -> dict[str, Field]:
    return {"entry": EntryChoice("Entry", names), "quantity": Number("How many", 1, MOST_OF_ONE, default=1)}


def holdings(community: Community, kit: Kit) -> list[Holding]:
    """An entry that has been withdrawn from the catalog no longer counts."""
    return [Holding(entry, kit[entry.pk]) for entry in community.catalog.approved().filter(pk__in=kit)]


def reserved(character: Character) -> Counter[str]:
    """The consumables that are away in battles."""
    away: Counter[str] = Counter()
    for kit in character.outings.running().values_list("reserved", flat=True):
        away.update(kit)
    return away
