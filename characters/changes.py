"""What differs between two versions of a sheet, field by field."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from characters import kit
from characters.content import Content
from characters.facts import Fact, sheet_facts
from pbpsite.communities.models import Community
from pbpsite.rules import systems
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str


def content_changes(community: Community, before: Content, after: Content) -> list[Change]:
    return _real(
        [
            Change("Name", before.name, after.name),
            Change("Description", before.description, after.description),
            *sheet_changes(systems.system(community.system), before.sheet, after.sheet),
            *_kit_changes(community, before, after),
        ]
    )


def sheet_changes(system: AnySystem, before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    return fact_changes(sheet_facts(system, before), sheet_facts(system, after))


def fact_changes(before: Iterable[Fact], after: Iterable[Fact]) -> list[Change]:
    return _real(map(_change, before, after))


def _real(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if change.before != change.after]


def _change(before: Fact, after: Fact) -> Change:
    """Of a list, only the rows that came or went, unless all that changed is their order."""
    gone = [item for item in before.items if item not in after.items]
    come = [item for item in after.items if item not in before.items]
    if not (gone or come):
        gone, come = before.items, after.items
    return Change(before.field.label, "\n".join(map(str, gone)), "\n".join(map(str, come)))


def _kit_changes(community: Community, before: Content, after: Content) -> Iterator[Change]:
    for entry in community.catalog.filter(pk__in=before.kit | after.kit):
        old, new = (
            str(kit.Holding(entry, n)) if (n := each.kit.get(entry.pk)) else "" for each in (before, after)
        )
        yield Change(kit.LABEL, old, new)
