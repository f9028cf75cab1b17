"""What the page of a sheet and the page of one of its versions both show."""

from typing import Any

from characters import kit, legality
from characters.access import Visit
from characters.models import Version
from characters.presenters import outline
from pbpsite.rules.catalog.wording import describe


def contents(visit: Visit, version: Version) -> dict[str, Any]:
    """For `characters/contents.html`."""
    character = visit.character
    system, values = character.system, character.sheet_as_approved(version)
    held = kit.holdings(character.community, visit.content_of(version).kit)
    away = kit.reserved(character) if held and version == character.approved else {}
    return {
        "character": character,
        "version": version,
        "sections": outline.sections(character.community, values, npc=character.npc),
        "problems": legality.problems(system, values, held, npc=character.npc),
        "kit": [
            {
                "holding": holding,
                "kind": system.catalog.kinds.get(holding.entry.kind),
                "words": describe(system, holding.entry.ability),
                "away": away.get(holding.entry.pk),
            }
            for holding in held
        ],
    }
