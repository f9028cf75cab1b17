"""A character that is ready to fight in one call, for demonstrations and tests."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction

from characters import legality
from characters.content import Content
from characters.models import Character
from characters.services import approval, sheets, versions
from characters.services.catalog import importing
from pbpsite.communities.models import Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import read


@transaction.atomic
def ready_made(
    member: Member,
    name: str,
    sheet: dict[str, Any],
    now: datetime,
    *,
    gm: Member | None = None,
    npc: bool = False,
    description: str = "",
    abilities: Sequence[Ability] = (),
) -> Character:
    """Staff fields are as given. Abilities that the catalog lacks are added to it."""
    gm, system = gm or member, member.community.system
    kit = {importing.ensure(gm, ability, now).pk: ability.quantity or 1 for ability in abilities}
    content = Content(name, description, stored.plain(read(system.Sheet, sheet)), kit)
    character = sheets.create(member, content, now, npc=npc)
    if not npc:
        granted = {key: content.sheet[key] for key in legality.staff_keys(system)}
        versions.amend(character, lambda old: replace(old, sheet=old.sheet | granted), "", gm, now)
        approval.submit(character, now, based_on=character.revision)
    if character.edit:
        approval.approve(character, gm, now, based_on=character.revision)
    return character
