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
    profile: dict[str, str] = field(default_factory=dict)  # by the key of a profile field
    starting_level: int | None = None  # what a veteran asks for on a first sheet


def adjusted(kit: Kit, by: Kit) -> Kit:
    totals = {entry: kit.get(entry, 0) + by.get(entry, 0) for entry in kit | by}
    return {entry: quantity for entry, quantity in totals.items() if quantity > 0}


def with_changes(content: Content, before: Content, after: Content) -> Content:
    """`content`, with whatever differs between the other two."""
    gained = {entry: after.kit.get(entry, 0) - before.kit.get(entry, 0) for entry in before.kit | after.kit}
    written = {key: after.profile.get(key, "") for key in before.profile | after.profile}
    profile = content.profile | {key: new for key, new in written.items() if new != before.profile.get(key)}
    return Content(
        content.name if after.name == before.name else after.name,
        content.description if after.description == before.description else after.description,
        content.sheet | {key: new for key, new in after.sheet.items() if new != before.sheet.get(key)},
        adjusted(content.kit, gained),
        {key: text for key, text in profile.items() if text},
        content.starting_level,
    )
