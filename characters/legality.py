"""Whether a sheet may be approved. Forms, importers, approval and battles all ask here."""

from collections.abc import Sequence
from typing import Any

from characters import kit, levels
from characters.content import Content
from characters.kit import Holding
from pbpsite.communities.models import Community
from pbpsite.rules import stored, systems
from pbpsite.rules.declared import fields_of
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.system import AnySystem


def staff_keys(system: AnySystem) -> list[str]:
    """The fields that no player sets."""
    level = system.sheets.ladder.field if system.sheets.ladder else None
    return [key for key, field in fields_of(system.Sheet).items() if field.staff or key == level]


def problems(
    system: AnySystem, values: dict[str, Any], held: Sequence[Holding], *, npc: bool
) -> list[Problem]:
    """Of a sheet whose fields are each fine on their own."""
    sheet = stored.typed(values, system.Sheet)
    return [*system.sheets.problems(sheet, npc=npc), *([] if npc else kit_problems(system, values, held))]


def kit_problems(system: AnySystem, values: dict[str, Any], held: Sequence[Holding]) -> list[Problem]:
    sheet, abilities = stored.typed(values, system.Sheet), [holding.entry.ability for holding in held]
    return [Problem(("kit",), message) for message in system.catalog.loadout_problems(sheet, abilities)]


def insist(community: Community, content: Content, *, npc: bool) -> None:
    system = systems.system(community.system)
    sheet = levels.once_approved(system, content.sheet, npc=npc)
    if found := problems(system, sheet, kit.holdings(community, content.kit), npc=npc):
        raise Invalid(found)
