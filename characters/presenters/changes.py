"""What differs between two versions of a sheet, field by field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from characters import kit
from characters.content import Content, Kit
from characters.models import profiles
from characters.presenters.facts import Fact, sheet_facts
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import Flag, Rows, Several
from pbpsite.rules.inputs.fitting import fitted_sheet
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str
    is_list: bool = False  # then they are only the rows that went and came


def content_changes(
    community: Community, system: AnySystem, before: Content, after: Content
) -> list[Difference]:
    return _real(
        [
            Difference("Name", before.name, after.name),
            Difference("Description", before.description, after.description),
            *(
                Difference(field.label, before.profile.get(field.key, ""), after.profile.get(field.key, ""))
                for field, _ in profiles.filled_in(community, before.profile | after.profile)
            ),
            *sheet_changes(system, before.sheet, after.sheet),
            _kit_change(community, before.kit, after.kit),
        ]
    )


def sheet_changes(system: AnySystem, before: dict[str, Any], after: dict[str, Any]) -> list[Difference]:
    """Either may have been written under other rules."""
    return fact_changes(
        *(sheet_facts(system, fitted_sheet(system.Sheet, [each])) for each in (before, after))
    )


def fact_changes(before: Iterable[Fact], after: Iterable[Fact]) -> list[Difference]:
    return _real(map(_change, before, after))


def _real(changes: Iterable[Difference]) -> list[Difference]:
    return [change for change in changes if change.before != change.after]


def _change(before: Fact, after: Fact) -> Difference:
    if isinstance(before.field, Flag):
        return Difference(before.field.label, before.text or "no", after.text or "no")
    if isinstance(before.field, Rows | Several):
        return _list_change(before.field.label, before.items, after.items)
    return Difference(before.field.label, before.text, after.text)


def _list_change(label: str, before: Sequence[object], after: Sequence[object]) -> Difference:
    """Only the rows that came or went, unless all that changed is their order or a repeat."""
    gone: Sequence[object] = [row for row in before if row not in after]
    come: Sequence[object] = [row for row in after if row not in before]
    if not (gone or come):
        gone, come = before, after
    return Difference(label, "\n".join(map(str, gone)), "\n".join(map(str, come)), is_list=True)


def _kit_change(community: Community, before: Kit, after: Kit) -> Difference:
    entries = community.catalog.filter(pk__in=before | after)
    old, new = (
        [kit.Holding(entry, held[entry.pk]) for entry in entries if entry.pk in held]
        for held in (before, after)
    )
    return _list_change(kit.LABEL, old, new)
