"""The catalog entries that a character has."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from characters.content import Content, Kit
from characters.models import Character, Entry
from pbpsite.communities.declared.controls import GroupedChoice, OptionGroup
from pbpsite.communities.models import Community, Member
from pbpsite.rules.fields import Field, Number, Options, fold
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem

LABEL = "From the catalog"
MOST_ENTRIES = 100
MOST_OF_ONE = 999
QUANTITY = Number("How many", 1, MOST_OF_ONE, default=1)


@dataclass(frozen=True)
class Holding:
    entry: Entry
    quantity: int

    def __str__(self) -> str:
        return self.entry.name if self.quantity == 1 else f"{self.entry} ×{self.quantity}"


@dataclass(frozen=True, eq=False)
class EntryChoice(GroupedChoice):
    """An entry by id or by name. A catalog is too long to search, or to list in a message."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {fold(name): pk for pk, name in self.options.items()}

    def read(self, raw: Any) -> str:
        if found := str(raw) if str(raw) in self.options else self._by_name.get(fold(raw)):
            return found
        raise Invalid.because(f"“{str(raw)[:60]}” is not in the catalog.")


def row_fields(names: Options) -> dict[str, Field]:
    return {"entry": EntryChoice("Entry", names), "quantity": QUANTITY}


def menu(system: AnySystem, entries: QuerySet[Entry]) -> EntryChoice:
    """Grouped by kind. The stylesheet hides “How many” for a kind of which nothing is used up, as spells."""
    names, keys, counted = {}, defaultdict[str, list[str]](list), set[str]()
    for pk, name, kind, consumed in entries.values_list("pk", "name", "kind", "definition__consumed"):
        names[pk] = name
        keys[kind].append(pk)
        if consumed:
            counted.add(kind)
    groups = [
        OptionGroup(label, keys[kind], "counted" if kind in counted else "uncounted")
        for kind, label in system.catalog.kinds.items()
        if kind in keys
    ]
    return EntryChoice("Entry", names, groups)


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
    for kit in character.outings.running().values_list("reserved", flat=True):
        away.update(kit)
    return away
