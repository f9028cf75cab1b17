"""The purse on a sheet's page."""

from typing import Any

from django import template

from characters.access import CharacterViewer
from characters.purses import growth, presenters

register = template.Library()


@register.inclusion_tag("purses/card.html", takes_context=True)
def purse_card(context: template.Context, visit: CharacterViewer) -> dict[str, Any]:
    character = visit.character
    if character.npc:
        return {"character": character, "has_drops": character.community.counters.in_use().exists()}
    if character.approved is None:
        return {}
    purses, loadout = presenters.purses_of(character), character.system.sheets.loadout
    acts = visit.is_player and not (character.retired or character.is_dead)
    return {
        "csrf_token": context.get("csrf_token"),
        "character": character,
        "community": character.community,
        "visit": visit,
        "acts": acts,
        "purses": purses,
        "progress": growth.Growth(character) if purses else None,
        "has_ledger": bool(purses) or character.ledger.exists(),
        "has_loadout": acts and loadout and loadout.owned(character.current.sheet),
    }
