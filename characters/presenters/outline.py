"""A sheet laid out for its page: its facts and the figures that follow from them, by section."""

from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from characters.presenters.facts import Fact, Item, facts_worth_showing
from pbpsite.communities.models import Community
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Number, Rows, Several
from pbpsite.rules.inputs.sheets import Figure
from pbpsite.rules.system import AnySystem


@dataclass
class SheetSection:
    title: str
    figures: list[Figure] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    lists: list[Fact] = field(default_factory=list)

    @property
    def leads(self) -> bool:
        """Who they are and their numbers come before what they own and what staff have noted."""
        return bool(self.figures) or not (self.lists or any(fact.field.staff for fact in self.facts))

    def without_repeats(self) -> "SheetSection":
        """A spell may be both in a list and among the figures. Keep whichever says more."""
        detailed = {item.title for fact in self.lists for item in fact.items if item.details}
        tiles = [figure for figure in self.figures if figure.label not in detailed]
        named = {Item(figure.label) for figure in tiles}
        lists = [fact for fact in self.lists if not named.issuperset(fact.items)]
        return SheetSection(self.title, tiles, self.facts, lists)


def figures(
    community: Community, sheet: dict[str, Any], *, npc: bool, system: AnySystem | None = None
) -> list[Figure]:
    system = system or community.system
    settings = stored.typed(community.settings, system.Settings)
    found = system.sheets.figures(stored.typed(sheet, system.Sheet), settings)
    return [figure for figure in found if not (npc and figure.players_only)]


def sections(
    community: Community, system: AnySystem, sheet: dict[str, Any], *, npc: bool
) -> list[SheetSection]:
    """A level on a ladder is left out, as it has a place of its own."""
    found = dict[str, SheetSection]()
    ladder = system.sheets.ladder
    level = ladder.field if ladder else None

    def section(title: str) -> SheetSection:
        return found.setdefault(title, SheetSection(title))

    for fact in facts_worth_showing(system, sheet):
        if fact.key != level:
            _place(section(fact.field.section or "Details"), _described(system, sheet, fact))
    for figure in figures(community, sheet, npc=npc, system=system):
        section(figure.section or "Worked out").figures.append(figure)
    return sorted((each.without_repeats() for each in found.values()), key=lambda each: not each.leads)


def _place(section: SheetSection, fact: Fact) -> None:
    if isinstance(fact.field, Number) and not fact.field.staff:
        section.figures.append(Figure(fact.field.label, fact.text))
    elif isinstance(fact.field, Rows | Several):
        section.lists.append(fact)
    else:
        section.facts.append(fact)


def _described(system: AnySystem, sheet: dict[str, Any], fact: Fact) -> Fact:
    """With each row in the system's own words, where it has some."""
    if not isinstance(fact.field, Rows):
        return fact
    [attribute] = (each.name for each in structs.fields(system.Sheet) if each.encode_name == fact.key)
    rows = getattr(stored.typed(sheet, system.Sheet), attribute)
    items = [
        Item(item.title, system.sheets.describe_row(fact.key, row) or item.details)
        for item, row in zip(fact.items, rows, strict=True)
    ]
    return replace(fact, items=items)
