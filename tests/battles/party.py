"""Four players' characters against six goblins, under any rules."""

from django.utils import timezone

from battles.models import AutomaticRun, Battle
from battles.services import lobby
from battles.services.automatic import chain
from battles.services.log.entry_context import EntryContext
from tests.battles.room import Room
from tests.characters.cast import demo_entrants, make_character, make_npc
from tests.conftest import signed_in_client
from tests.look.posting import post_data

PLAYERS = ("Asha", "Bram", "Cleo", "Dov")


def gather(gm, players, npc_play):
    """Through the forms, with every answer but `npc_play` left as it is offered. All are built alike."""
    community = gm.community
    sheet = demo_entrants(community.system)[0].sheet
    opened = signed_in_client(gm).post(f"/c/{community.slug}/battles/new/", as_offered(gm, npc_play))
    room = Room(opened.url.removeprefix("/b/"))
    for member, name in zip(players, PLAYERS, strict=True):
        character = make_character(member, name, sheet, gm=gm)
        assert room.post(member, f"/join/?character={character.pk}", terms=0, side="A").status_code == 302
    idle = community.ruleset_id and community.system.ruleset.order.idle_npcs  # and have a sheet of their own
    goblin = make_npc(gm, "Goblin", demo_entrants(community.system)[1].sheet if idle else sheet)
    assert room.post(gm, f"/join/?character={goblin.pk}", terms=0, side="B", copies=6).status_code == 302
    lobby.start(room.battle, EntryContext(gm), timezone.now())
    finish_chains()
    return room


def as_offered(gm, npc_play):
    form = signed_in_client(gm).get(f"/c/{gm.community.slug}/battles/new/").context["form"]
    return post_data(form.typed | {"npc_play": npc_play})


def finish_chains():
    """As the periodic job does within seconds."""
    while Battle.objects.filter(chain=AutomaticRun.BUSY).exists():
        chain.finish_all(timezone.now())
