"""Everything that a version of a sheet says, and that approval covers."""

from dataclasses import dataclass, field
from typing import Any

NAME_LENGTH = 60

Kit = dict[str, int]  # a catalog entry's id, and how many


@dataclass(frozen=True)
class Content:
    name: str
    description: str = ""
    sheet: dict[str, Any] = field(default_factory=dict)
    kit: Kit = field(default_factory=dict)


def adjusted(kit: Kit, by: Kit) -> Kit:
    totals = {entry: kit.get(entry, 0) + by.get(entry, 0) for entry in kit | by}
    return {entry: quantity for entry, quantity in totals.items() if quantity > 0}
