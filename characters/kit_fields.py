"""The fields in which a catalog entry and its quantity are chosen."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from characters.kit import MOST_OF_ONE
from characters.models import CatalogEntry
from characters.models.catalog_entry import withheld_name
from pbpsite.communities.ids import ID_LENGTH
from pbpsite.rules.inputs.fields import Field, Number, fold
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared.controls import GroupedChoice, OptionGroup

_ID = re.compile(rf"(?![A-Z]?[a-z]+\Z)[A-Za-z0-9]{{{ID_LENGTH}}}")  # and not a word of that length


@dataclass(frozen=True, eq=False)
class EntryChoice(GroupedChoice):
    """An entry by id or by name. A catalog is too long to search, or to list in a message."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {fold(name): pk for pk, name in self.options.items()}

    def find(self, raw: Any) -> str | None:
        return str(raw) if str(raw) in self.options else self._by_name.get(fold(raw))

    def read(self, raw: Any) -> str:
        if found := self.find(raw):
            return found
        if str(raw) in self.former or _ID.fullmatch(str(raw)):
            raise Invalid.because(f"{self.former.get(str(raw), 'That entry')} is no longer in the catalog.")
        raise Invalid.because(f"“{str(raw)[:60]}” is not in the catalog.")


def row_fields(choice: EntryChoice) -> dict[str, Field]:
    return {"entry": choice, "quantity": Number("How many", 1, MOST_OF_ONE, default=1)}


def menu(system: AnySystem, entries: QuerySet[CatalogEntry], former: Iterable[CatalogEntry]) -> EntryChoice:
    """Grouped by kind. The stylesheet hides “How many” for a kind of which nothing is used up, as spells."""
    names, keys, counted = {}, defaultdict[str, list[str]](list), set[str]()
    rows = entries.values_list(
        "pk", "name", "withheld", "kind", "definition__consumed", "definition__keepsake"
    )
    for pk, name, withheld, kind, consumed, keepsake in rows:
        names[pk] = withheld_name(pk) if withheld else name
        keys[kind].append(pk)
        if consumed or keepsake:
            counted.add(kind)
    groups = [
        OptionGroup(label, keys[kind], "counted" if kind in counted else "uncounted")
        for kind, label in system.catalog.kinds.items()
        if kind in keys
    ]
    return EntryChoice("Entry", names, groups, former={entry.pk: entry.name for entry in former})
