"""What players can trade: money, catalog entries and gear. Experience and spells stay with their owner."""

from typing import Any

from characters.models import Character
from characters.purses import assets
from characters.purses.assets import Asset
from characters.purses.models import CounterUse
from pbpsite.communities.models import Community
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Choice
from pbpsite.rules.system import AnySystem

Row = dict[str, Any]


def menu(character: Character) -> Choice:
    community = character.community
    held = community.catalog.approved().filter(pk__in=character.current.kit)
    money = filter(_may_change_hands, assets.counters(community))
    return assets.menu(community, held, [*money, *assets.gear(character)])


def with_gear(giver: Character, rows: list[Row]) -> list[Row]:
    """Gear is written into the offer whole, so that an edit cannot swap it for a worse piece."""
    gear = {thing.key: {"row": thing.row} for thing in assets.gear(giver)}
    return [row | gear.get(row["what"], {}) for row in rows]


def read(community: Community, rows: list[Row]) -> list[tuple[Asset | None, int]]:
    """With None for what can no longer be traded."""
    known = assets.find(community, (row["what"] for row in rows))
    found = {key: thing for key, thing in known.items() if _may_change_hands(thing)}
    return [(_gear(row) if "row" in row else found.get(row["what"]), row["amount"]) for row in rows]


def particulars(system: AnySystem, thing: Asset) -> str:
    if not thing.field:
        return ""
    sheet = stored.typed({thing.field: [thing.row]}, system.Sheet)
    return system.sheets.describe_row(thing.field, getattr(sheet, thing.field)[0])


def _gear(row: Row) -> Asset:
    field, _, label = row["what"].partition(":")
    return Asset(field=field, row=row["row"], label=label)


def _may_change_hands(thing: Asset) -> bool:
    return thing.counter.use == CounterUse.MONEY if thing.counter else thing.entry is not None
