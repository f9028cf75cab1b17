"""Whether a sheet may be approved. Forms, importers, approval and battles all ask here."""

from collections.abc import Sequence
from typing import Any

from characters import kit, levels
from characters.content import Content
from characters.kit import Holding
from pbpsite.communities.models import Community
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import clean_each
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.system import AnySystem


def staff_keys(system: AnySystem) -> list[str]:
    """The fields that no player sets."""
    ladder = system.sheets.ladder
    level = ladder.field if ladder else None
    return [key for key, field in fields_of(system.Sheet).items() if field.staff or key == level]


def problems(
    system: AnySystem, values: dict[str, Any], held: Sequence[Holding], *, npc: bool
) -> list[Problem]:
    """A stored value can be wrong by itself too, if the rules have changed since."""
    sheet = stored.typed(values, system.Sheet)
    _, outdated = clean_each(fields_of(system.Sheet), stored.plain(sheet))
    return [*outdated, *system.sheets.problems(sheet, npc=npc), *kit_problems(system, values, held, npc=npc)]


def kit_problems(
    system: AnySystem, values: dict[str, Any], held: Sequence[Holding], *, npc: bool
) -> list[Problem]:
    messages = [
        f"A sheet holds at most {kit.MOST_OF_ONE} of {holding.entry}."
        for holding in held
        if holding.quantity > kit.MOST_OF_ONE
    ]
    if len(held) > kit.MOST_ENTRIES:
        messages.append(f"A sheet holds at most {kit.MOST_ENTRIES} catalog entries.")
    if not npc:
        abilities = [holding.entry.ability for holding in held if not holding.entry.ability.keepsake]
        messages += system.catalog.loadout_problems(stored.typed(values, system.Sheet), abilities)
    return [Problem(("kit",), message) for message in messages]


def require_legal(community: Community, content: Content, *, npc: bool) -> None:
    system = community.system
    sheet = levels.once_approved(system, content.sheet, npc=npc)
    if found := problems(system, sheet, kit.holdings(community, content.kit), npc=npc):
        raise Invalid(found)
