"""Whatever a character can gain or lose, and the menus in which one is chosen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters import kit_fields
from characters.models import CatalogEntry, Character
from characters.purses.models import MOST_AT_ONCE, Counter, Line
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Field, Group, Number, Rows
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared.controls import OptionGroup


@dataclass(frozen=True)
class Asset:
    """A counter, a catalog entry, a point of a number on the sheet, or a row of one of its lists."""

    counter: Counter | None = None
    entry: CatalogEntry | None = None
    field: str = ""
    row: Any = None
    label: str = ""

    @classmethod
    def on(cls, line: Line) -> "Asset":
        return cls(line.counter, line.entry, line.field, line.row, line.label)

    def __str__(self) -> str:
        return str(self.counter or self.entry or self.label)

    @property
    def key(self) -> str:
        """What stands for it in a form or a table."""
        if self.entry:
            return self.entry.pk
        return f"counter:{self.counter.pk}" if self.counter else f"{self.field}:{self.label}"

    def times(self, amount: int) -> str:
        if self.entry or self.row is not None:
            return str(self) if amount == 1 else f"{self} ×{amount:,}"
        return f"{amount:,} {self}"


@dataclass(frozen=True)
class AssetChange:
    character: Character
    thing: Asset
    amount: int


def counters(community: Community) -> list[Asset]:
    return [Asset(counter) for counter in community.counters.in_use()]


def spells(system: AnySystem) -> list[Asset]:
    """The options of the system's loadout. A new one is owned, and not yet carried."""
    if loadout := system.sheets.loadout:
        rows = fields_of(system.Sheet)[loadout.spare]
        if isinstance(rows, Rows) and isinstance(rows.item, Choice):
            return [
                Asset(field=loadout.spare, row=key, label=name) for key, name in rows.item.options.items()
            ]
    return []


def gear(character: Character) -> list[Asset]:
    sheet = character.current.sheet
    return [
        Asset(field=key, row=row, label=row["name"])
        for key in character.system.sheets.gear
        for row in sheet.get(key, ())
    ]


def find(community: Community, keys: Iterable[str]) -> dict[str, Asset]:
    """Those of the keys that still stand for something."""
    keys = set(keys)
    entries = [Asset(entry=entry) for entry in community.catalog.approved().filter(pk__in=keys)]
    known = [*counters(community), *spells(community.system), *entries]
    return {thing.key: thing for thing in known if thing.key in keys}


def named(community: Community, key: str) -> Asset:
    if thing := find(community, [key]).get(key):
        return thing
    raise Refusal("Something that you chose is no longer in use. Choose again.")


def menu(
    community: Community, entries: QuerySet[CatalogEntry], others: Iterable[Asset], label: str = "What"
) -> kit_fields.EntryChoice:
    system, others = community.system, list(others)
    catalog = kit_fields.menu(system, entries, ())
    declared, headings = fields_of(system.Sheet), dict[str, list[str]]()
    for thing in others:
        field = declared.get(thing.field)
        headings.setdefault(field.item.label if isinstance(field, Rows) else "Purse", []).append(thing.key)
    groups = [OptionGroup(*heading) for heading in headings.items()]
    groups += [OptionGroup(group.label, group.keys) for group in catalog.groups]
    options = {thing.key: str(thing) for thing in others} | dict(catalog.options)
    return kit_fields.EntryChoice(label, options, groups)


def everything(community: Community) -> kit_fields.EntryChoice:
    """All that a GM can give."""
    return menu(community, community.catalog.approved(), [*counters(community), *spells(community.system)])


def amount_of(choice: Choice) -> dict[str, Field]:
    return {"what": choice, "amount": Number("How many", 1, MOST_AT_ONCE, default=1)}


def rows_of(label: str, choice: Choice, **details: Any) -> Rows:
    return Rows(label, Group("Item or amount", amount_of(choice), optional=True), **details)
