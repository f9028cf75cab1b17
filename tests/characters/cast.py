"""Characters and catalog entries for any test that needs them."""

import html

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from msgspec import structs

from characters.catalog import services as catalog
from characters.services import fighting
from characters.services.ready_made import ready_made
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import read_ability
from tests.look.posting import post_data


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


POTION = {"name": "Potion", "consumed": True, "targets": "self", "healing": [{"amount": "5"}]}


def address(character, page):
    return f"{character.get_absolute_url()}/{page}/"


def write(client, button="submit", **values):
    """Send the form for a new character."""
    return client.post("/c/arena/characters/new/", post_data({"name": "Wren", button: "", **values}))


def rewrite(client, character, button="submit", based_on=None, **values):
    """Send the edit form as it is drawn, with these changes."""
    page = client.get(address(character, "edit")).context
    sent = page["form"].typed | values | {button: "", "based_on": based_on or page["revision"]}
    response = client.post(address(character, "edit"), post_data(sent))
    character.refresh_from_db()
    return response


def decide(client, work, button="approve", **values):
    return client.post(work.get_absolute_url(), {button: "", **values})


def set_as_gm(client, character, **values):
    page = client.get(address(character, "staff")).context
    response = client.post(
        address(character, "staff"), post_data(page["form"].typed | values | {"based_on": page["revision"]})
    )
    character.refresh_from_db()
    return response


def fighter_of(character, battle="one"):
    """The fighter that the engine makes of a character who enters a battle."""
    system, entrant = character.system, structs.replace(fighting.enter(character, battle), side="A")
    fighter = system.enlist(entrant, stored.typed(entrant.sheet, system.Sheet), system.Settings())
    fighter.npc, fighter.abilities = entrant.npc, entrant.abilities
    return fighter


def fight(character, *opponents, battle="one", result="won"):
    met = [fighter_of(each, battle) for each in opponents]
    fighting.finish(
        character, battle, "The trial", result, fighter_of(character, battle), met, timezone.now()
    )


def use_system(community, key):
    community.system = key
    community.save()
    return systems.system(key)


def demo_entrants(system):
    return list({each.name: each for battle in system.demo().battles for each in battle.entrants}.values())


def upload(content):
    return SimpleUploadedFile("upload", content.encode() if isinstance(content, str) else content)


def text(response):
    return html.unescape(response.content.decode())


def rebuild(client, entry, **values):
    page = client.get(address(entry, "edit")).context
    return client.post(
        address(entry, "edit"), post_data(page["form"].typed | {"based_on": page["revision"]} | values)
    )
