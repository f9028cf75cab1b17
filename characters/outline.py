"""A sheet in words, made from its system's declarations: for its page, its forum text and its changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from characters.content import Content
from characters.kit import Holding
from pbpsite.communities.declared.typed import in_words, typed
from pbpsite.communities.models import Community
from pbpsite.rules import stored, systems
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Field, Flag, Group, Number, Rows, Several, Text
from pbpsite.rules.sheets import Figure
from pbpsite.rules.system import AnySystem

KIT = "From the catalog"


@dataclass(frozen=True)
class Item:
    """A value, or one row of a list: its first field, then whatever else is unusual about it."""

    title: str
    details: str = ""

    def __str__(self) -> str:
        return f"{self.title} ({self.details})".lstrip() if self.details else self.title


@dataclass(frozen=True)
class Fact:
    key: str
    field: Field
    items: list[Item]
    usual: bool

    @property
    def text(self) -> str:
        return "; ".join(map(str, self.items))


@dataclass
class Section:
    title: str
    figures: list[Figure] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    lists: list[Fact] = field(default_factory=list)

    @property
    def leads(self) -> bool:
        """Who they are and their numbers come before what they own and what staff have noted."""
        return bool(self.figures) or not (self.lists or any(fact.field.staff for fact in self.facts))

    def without_repeats(self) -> "Section":
        """A spell may be both in a list and among the figures. Keep whichever says more."""
        detailed = {item.title for fact in self.lists for item in fact.items if item.details}
        tiles = [figure for figure in self.figures if figure.label not in detailed]
        named = {Item(figure.label) for figure in tiles}
        lists = [fact for fact in self.lists if not named.issuperset(fact.items)]
        return Section(self.title, tiles, self.facts, lists)


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str


def facts(system: AnySystem, sheet: dict[str, Any]) -> list[Fact]:
    values = stored.plain(stored.typed(sheet, system.Sheet))
    return [
        Fact(key, each, _items(each, values[key]), _is_usual(each, values[key]))
        for key, each in fields_of(system.Sheet).items()
    ]


def facts_worth_showing(system: AnySystem, sheet: dict[str, Any]) -> list[Fact]:
    """Without blanks, or sections that were left alone, such as a ship's on a person. Stats of 0 stay."""
    found = facts(system, sheet)
    untouched = {fact.field.section for fact in found if not isinstance(fact.field, Number)}
    untouched -= {fact.field.section for fact in found if not fact.usual or isinstance(fact.field, Choice)}
    return [fact for fact in found if fact.items and fact.field.section not in untouched]


def figures(community: Community, sheet: dict[str, Any]) -> Sequence[Figure]:
    system = systems.system(community.system)
    settings = stored.typed(community.settings, system.Settings)
    return system.sheets.figures(stored.typed(sheet, system.Sheet), settings)


def sections(community: Community, sheet: dict[str, Any]) -> list[Section]:
    """A level on a ladder is left out, as it has a place of its own."""
    system, found = systems.system(community.system), dict[str, Section]()
    level = system.sheets.ladder.field if system.sheets.ladder else None

    def section(title: str) -> Section:
        return found.setdefault(title, Section(title))

    for fact in facts_worth_showing(system, sheet):
        if fact.key != level:
            _place(section(fact.field.section or "Details"), fact)
    for figure in figures(community, sheet):
        section(figure.section or "Worked out").figures.append(figure)
    return sorted((each.without_repeats() for each in found.values()), key=lambda each: not each.leads)


def changes(community: Community, before: Content, after: Content) -> list[Change]:
    system = systems.system(community.system)
    found = [
        Change("Name", before.name, after.name),
        Change("Description", before.description, after.description),
        *map(_change, facts(system, before.sheet), facts(system, after.sheet)),
        *_kit_changes(community, before, after),
    ]
    return [change for change in found if change.before != change.after]


def _place(section: Section, fact: Fact) -> None:
    if isinstance(fact.field, Number) and not fact.field.staff:
        section.figures.append(Figure(fact.field.label, fact.text))
    elif isinstance(fact.field, Rows | Several):
        section.lists.append(fact)
    else:
        section.facts.append(fact)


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
            str(Holding(entry, n)) if (n := each.kit.get(entry.pk)) else "" for each in (before, after)
        )
        yield Change(KIT, old, new)


def _items(declared: Field, value: Any) -> list[Item]:
    if value is None or value == "" or value is False:
        return []
    if isinstance(declared, Rows):
        return [_item(declared.item, row) for row in value]
    if isinstance(declared, Several):
        return [Item(declared.options.get(key, key)) for key in value]
    return [_item(declared, value)]


def _item(declared: Field, value: Any) -> Item:
    if not isinstance(declared, Group) or value is None:
        return Item(in_words(declared, typed(declared, value)))
    title = _title_key(declared)
    details = (
        part.label if isinstance(part, Flag) and value[key] else f"{part.label}: {_item(part, value[key])}"
        for key, part in declared.fields.items()
        if key != title and not _is_usual(part, value[key])
    )
    return Item(str(_item(declared.fields[title], value[title])) if title else "", "; ".join(details))


def _title_key(group: Group) -> str | None:
    """A group goes by its first field, if that is a name."""
    key, first = next(iter(group.fields.items()))
    return key if isinstance(first, Text | Choice) else None


def _is_usual(declared: Field, value: Any) -> bool:
    return bool(typed(declared, value) == typed(declared, declared.default))
