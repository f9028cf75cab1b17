"""Characters and catalog entries for any test that needs them."""

from django.utils import timezone
from msgspec import structs

from characters.catalog import services as catalog
from characters.services.ready_made import ready_made
from pbpsite.rules import systems
from pbpsite.rules.catalog.form import read_ability


def ability(community, quantity=None, **values):
    """An ability as the catalog form would give it."""
    return structs.replace(read_ability(systems.system(community.system), values), quantity=quantity)


def make_entry(gm, **values):
    return catalog.add(gm, ability(gm.community, **values), timezone.now())


def make_character(member, name=None, sheet=None, **details):
    """Approved and ready to fight. `details`: gm, description, abilities."""
    return ready_made(member, name or member.name, sheet or {}, timezone.now(), **details)


def make_npc(gm, name="Wolf", sheet=None, **details):
    return make_character(gm, name, sheet, npc=True, **details)
