"""Characters and catalog entries for any test that needs them."""

import html

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from msgspec import structs

from characters.services import fighting
from characters.services.catalog import editing
from characters.services.ready_made import ready_made
from pbpsite.accounts.models import User
from pbpsite.communities.models import Role
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.rulesets import library
from pbpsite.rulesets import services
from tests.look.posting import post_data

# Every built-in rulebook, and the starter with the most kinds of field.
SHEET_SYSTEMS = [*systems.MODULES, "skirmish"]


def ability(community, quantity=None, **values):
    """An ability as the catalog form would give it."""
    return structs.replace(read_ability(community.system, values), quantity=quantity)


def make_entry(gm, **values):
    return editing.add(gm, ability(gm.community, **values), timezone.now())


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


def edited(form, **values):
    """What an edit form sends with these changes."""
    return post_data(form.typed | {"opened-with": form.opened_with} | values)


def edit_form(client, work):
    return client.get(address(work, "edit")).context["form"]


def rewrite(client, character, button="submit", opened=None, **values):
    """Send the edit form as it is drawn, or as it was when `opened`, with these changes."""
    sent = edited(opened or edit_form(client, character), **values, **{button: ""})
    response = client.post(address(character, "edit"), sent)
    character.refresh_from_db()
    return response


def decide(client, work, button="approve", **values):
    return client.post(work.get_absolute_url(), {button: "", **values})


def set_as_gm(client, character, **values):
    page = client.get(address(character, "staff")).context
    response = client.post(address(character, "staff"), edited(page["form"], **values))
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
    """`key` may name a starter, which is then published by a member of its own."""
    if key in library.starter_keys():
        founder = community.members.create(user=User.objects.create(username="Founder"), role=Role.OWNER)
        services.start_over(founder, library.starter(key), timezone.now())
    else:
        community.system_key = key
        community.save()
    return community.system


def demo_entrants(system):
    return list({each.name: each for battle in system.demo().battles for each in battle.entrants}.values())


def upload(content):
    return SimpleUploadedFile("upload", content.encode() if isinstance(content, str) else content)


def text(response):
    return html.unescape(response.content.decode())


def rebuild(client, entry, opened=None, **values):
    return client.post(address(entry, "edit"), edited(opened or edit_form(client, entry), **values))
