"""Whatever a character can gain or lose, and the menus in which one is chosen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import QuerySet

from characters import kit_fields
from characters.models import CatalogEntry, Character
from characters.purses.models import MOST_AT_ONCE, Counter, Line
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Number, Rows, Text, Values, fold
from pbpsite.rules.problems import Invalid, Problem, Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared.controls import OptionGroup
from pbpsite.web.text import clipped

T = TypeVar("T")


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


class Lacking(Exception):
    """A file names something that the community does not have."""


class Names:
    """Assets as a catalog file names them, such as {"entry": "Potion"}, since ids mean nothing elsewhere."""

    FIELDS: Fields = {sort: Text(sort.capitalize(), optional=True) for sort in ("entry", "spell", "counter")}

    def __init__(self, community: Community) -> None:
        entries = [Asset(entry=each) for each in community.catalog.approved().defer("definition")]
        sorts = zip(self.FIELDS, (entries, spells(community.system), counters(community)), strict=True)
        listed = [(sort, each) for sort, own in sorts for each in own]
        self._by_key = {each.key: {sort: str(each)} for sort, each in listed}
        self._by_name = {(sort, fold(each)): each for sort, each in listed}
        self._lacking: list[str] = []

    def write(self, key: str | None) -> dict[str, str]:
        """Empty for what is no longer in use."""
        return self._by_key.get(key or "", {})

    def read(self, row: Values) -> Asset | None:
        named = [(sort, row[sort]) for sort in self.FIELDS if row.get(sort)]
        if len(named) > 1:
            raise Refusal(f"One row cannot name both {named[0][1]} and {named[1][1]}.")
        if named and (named[0][0], fold(named[0][1])) not in self._by_name:
            raise Lacking("{} “{}”".format(*named[0]))
        return self._by_name[named[0][0], fold(named[0][1])] if named else None

    def take_in(self, part: Rows, raw: Any, read: Callable[["Names", Values], T]) -> list[T]:
        """One part of a file, without the rows that name what is not here."""
        try:
            rows, found = part.clean(raw), []
        except Invalid as invalid:
            raise Invalid(Problem((), f"{part.label}, {each}") for each in invalid.problems) from invalid
        for row in rows:
            try:
                found.append(read(self, row))
            except Lacking as lacking:
                self._lacking.append(str(lacking))
        return found

    def report(self, part: Rows, changed: int) -> str:
        lacking = clipped(" or ".join(dict.fromkeys(self._lacking)), 300)
        why = f" {len(self._lacking):,} left out, as there is no {lacking} here. Add it, and import again."
        return f"{part.label}: {changed:,} new or changed.{why if lacking else ''}"
