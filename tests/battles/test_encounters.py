"""Saved encounters, and fighting one with no GM present."""

import json
import re
from html import unescape

import pytest
from django.utils import timezone

from battles.models import Battle, Encounter, Kind, Wait
from battles.services import encounters, lobby
from battles.services.seats import Pick
from characters.models import Character, Participation
from pbpsite.communities.models import Community, Member, Role
from pbpsite.rules import systems
from tests.battles.party import finish_chains
from tests.battles.room import Room, begin
from tests.battles.test_personal_data import ADDRESS, download
from tests.battles.test_withholding import admin, restore, withhold  # noqa: F401
from tests.characters.cast import make_character, make_npc, use_system
from tests.conftest import signed_in_client
from tests.look.posting import post_data

LIST = "/c/arena/encounters/"


def prepare(gm, *picks, **terms):
    encounter = Encounter(community=gm.community, author=gm)
    encounters.save(encounter, lobby.Terms("The Toll", **terms), "It wants paying.", "It fears geese")
    for pick in picks:
        encounters.add_npc(encounter, pick)
    encounters.publish(encounter, gm, published=True)
    return Encounter.objects.get(pk=encounter.pk)


def send(who, encounter, path="", **values):
    return signed_in_client(who).post(encounter.get_absolute_url() + path, values)


def room_from(response):
    return Room(response.url.removeprefix("/b/"))


def simulated(who, address):
    """Presses the button until it is done, as without JavaScript."""
    client, carried = signed_in_client(who), ""
    while True:
        page = client.post(address, {"simulation": carried}).text
        if not (found := re.search(r'name="simulation" value="([^"]+)"', page)):
            return " ".join(re.sub("<[^>]+>", " ", page).split())
        carried = unescape(found[1])


@pytest.fixture
def toll(gm, ogre):
    return prepare(gm, Pick(ogre, "A", hidden=True), settings={"order": "agreed"})


def test_a_battle_opens_from_a_saved_encounter_in_one_step(gm, gm_client, ogre):
    offered = gm_client.get(f"{LIST}new/").context["form"].typed
    typed = {"title": "The Toll", "notes": "It fears geese", "lethal": True, "deadline_hours": "48"}
    address = gm_client.post(f"{LIST}new/", post_data(offered | typed)).url
    gm_client.post(f"{address}npcs/?character={ogre.pk}", {"side": "A", "copies": 2, "hidden": "on"})
    room = room_from(gm_client.post(f"{address}open/"))
    battle = room.battle
    assert (battle.title, battle.settings["lethal"], battle.deadline_hours) == ("The Toll", True, 48)
    assert [(each.name, each.read_entrant().hidden) for each in battle.seats.all()] == [
        ("Ogre 1", True),
        ("Ogre 2", True),
    ]
    assert "It fears geese" in room.get(gm).text


def test_players_see_only_what_is_published_and_never_its_npcs_or_notes(toll, gm, player_client):
    page = player_client.get(toll.get_absolute_url()).text
    assert "It wants paying." in page
    assert not re.search("geese|Ogre", page + player_client.get(LIST).text)
    send(gm, toll, "publish/", withdraw="")
    assert "The Toll" not in player_client.get(LIST).text
    assert player_client.get(toll.get_absolute_url()).status_code == 404


def test_a_player_fights_it_with_no_gm_and_learns_no_hidden_stat(toll, gm, player, vex):
    room = room_from(send(player, toll, character=vex.pk))
    room.play(player, "Vex", "pass")
    assert {each.poster for each in room.entries} == {player}
    assert Kind.AUTO in {each.kind for each in room.entries}
    assert not Wait.objects.filter(member=gm).exists()
    assert not re.search(r"717 Strength|/ ?634|geese", room.get(player).text)


def test_its_player_has_no_power_over_the_npcs(toll, player, vex):
    room = room_from(send(player, toll, character=vex.pk))
    room.power(player, "end", winner="B")
    room.power(player, "remove:Ogre")
    room.act(player, "Ogre", "forfeit")
    assert (len(room.entries), room.state.winner) == (1, None)
    assert [room.get(player, path).status_code for path in ("/notes/", "/tools/reveal/")] == [403, 403]


def test_the_host_of_a_party_cannot_change_its_npcs_or_terms(toll, player, rival, vex, mira):
    room = room_from(send(player, toll, character=vex.pk, party=""))
    ogre = room.battle.seats.get(npc=True).pk
    assert room.post(player, f"/seats/{ogre}/leave/").status_code == 403
    assert room.post(player, "/terms/").status_code == 403
    room.post(player, "/seats/move/", seat=ogre, side="B")
    room.post(rival, f"/join/?character={mira.pk}", terms=0, side="B")
    room.post(player, "/start/")
    assert {each.name: each.side for each in room.state.fighters} == {"Vex": "B", "Ogre": "A", "Mira": "B"}


def test_another_gm_stands_in_for_an_author_who_has_stepped_down(toll, gm, owner, player, vex):
    Member.objects.filter(pk=gm.pk).update(role=Role.PLAYER)
    assert room_from(send(player, toll, character=vex.pk)).battle.gm == owner


def test_an_encounter_whose_npc_has_retired_opens_nothing(toll, gm, ogre, player, vex):
    Character.objects.filter(pk=ogre.pk).update(retired=True)
    assert "Ask a GM to look at it" in send(player, toll, character=vex.pk).text
    assert send(gm, toll, "open/").url == toll.get_absolute_url()
    assert not Battle.objects.exists()


@pytest.mark.parametrize("key", systems.MODULES)
def test_an_encounter_can_be_fought_and_weighed_in_every_system(key, community, gm, player, monkeypatch):
    monkeypatch.setattr("pbpsite.rulesets.simulations.BATTLES", 3)
    hero, foe = use_system(community, key).demo().battles[0].entrants
    character = make_character(player, hero.name, hero.sheet, gm=gm)
    encounter = prepare(gm, Pick(make_npc(gm, foe.name, foe.sheet), "A", copies=2))
    assert "From 3 fights" in simulated(
        gm, f"{encounter.get_absolute_url()}who-would-win/?party={character.pk}"
    )
    assert not Participation.objects.exists()
    room = room_from(send(player, encounter, character=character.pk))
    finish_chains()
    assert room.state.over or room.state.waiting == [hero.name]


def test_who_would_win_gives_chances_rounds_falls_and_tactics(toll, gm, vex):
    # Vex has 24 HP and +2 against the Ogre's +717, so the first blow that it strikes fells her.
    text = simulated(gm, f"{toll.get_absolute_url()}who-would-win/?party={vex.pk}")
    for claim in (
        "Ogre wins 100% , give or take 1",
        "Vex wins 0%",
        "of 1 round",
        "Vex falls in 100%",
        "closest to falling",
    ):
        assert claim in text


def test_players_are_told_who_would_win_only_while_nothing_is_hidden(gm, player, vex, mira, ogre):
    battle = lobby.open_battle(player, lobby.Terms("Pit"), timezone.now(), character=vex)
    room = Room(battle.pk)
    assert "at least two" in simulated(player, f"{room.url}/who-would-win/").lower()
    room.post(gm, f"/join/?character={ogre.pk}", terms=0, side="B", copies=1)
    assert "Who would win" in room.get(player).text
    assert "Ogre wins 100%" in simulated(player, f"{room.url}/who-would-win/")
    room.post(gm, f"/join/?character={ogre.pk}", terms=0, side="B", copies=1, hidden=True)
    assert "Who would win" not in room.get(player).text
    assert room.post(player, "/who-would-win/").status_code == 403
    assert "Who would win" in room.get(gm).text


def test_nor_once_a_fighter_is_hidden_in_mid_battle(gm, player, vex, ogre):
    room = begin(gm, Pick(vex, "A"), Pick(ogre, "B"), gm=gm)
    room.power(gm, "hide:Ogre")
    assert room.post(player, "/who-would-win/").status_code == 403


def test_the_host_of_its_rematch_cannot_change_its_terms_either(toll, gm, player, vex):
    room = room_from(send(player, toll, character=vex.pk))
    room.power(gm, "end", winner="A")
    assert room_from(room.post(player, "/rematch/")).get(player, "/terms/").status_code == 403


def test_whoever_begins_it_is_not_told_that_it_is_ready_to_start(toll, player, vex):
    room_from(send(player, toll, character=vex.pk))
    assert not player.user.notices.filter(text__contains="Ready to start").exists()


def test_the_administrator_withholds_it_alone_and_restores_it(toll, gm, player, vex, admin):  # noqa: F811
    room = room_from(send(player, toll, character=vex.pk))
    record = withhold(admin, toll.get_absolute_url(), copies="on")
    assert not Community.objects.get().withheld
    assert send(player, toll, character=vex.pk).status_code == 404
    for who in (gm, player):
        pages = (LIST, toll.get_absolute_url(), f"{toll.get_absolute_url()}edit/", room.url, ADDRESS)
        seen = "".join(signed_in_client(who).get(each).getvalue().decode() for each in pages)
        assert not re.search("The Toll|wants paying", seen)
    offered = signed_in_client(gm).get(f"{toll.get_absolute_url()}edit/").context["form"].typed
    assert send(gm, toll, "edit/", **post_data(offered)).status_code == 302
    restore(admin, record)
    assert re.search("The Toll.*wants paying", signed_in_client(player).get(LIST).text)


def test_a_gms_data_holds_their_encounters_notes_and_tactics_until_they_step_down(
    toll, gm, player, vex, ogre
):
    Character.objects.filter(pk=ogre.pk).update(tactics={"flee_at": 37})
    send(player, toll, character=vex.pk)
    [place] = json.loads(download(gm))["memberships"]
    [encounter], [battle], [npc] = place["encounters"], place["battles"], place["characters"]
    assert (encounter["description"], encounter["npcs"][0]["character"]) == ("It wants paying.", ogre.pk)
    assert encounter["notes"] == battle["notes"] == "It fears geese"
    assert npc["tactics"] == battle["fighters"][0]["tactics"] == {"flee_at": 37}
    Member.objects.filter(pk=gm.pk).update(role=Role.PLAYER)
    assert not re.search("geese|flee_at", download(gm) + download(player))


def test_nobody_fights_on_terms_that_changed_after_they_read_them(toll, player_client, vex):
    def press(page):
        address = unescape(re.search(r'action="([^"]*encounters[^"]*)"', page.text)[1])
        return player_client.post(address, {"character": vex.pk})

    opened = player_client.get(toll.get_absolute_url())
    encounters.save(toll, lobby.Terms("The Toll", {"lethal": True}), "", "")
    refused = press(opened)
    assert not Battle.objects.exists()
    assert "The terms changed" in refused.text
    assert room_from(press(refused)).battle.settings["lethal"]


def test_a_party_is_found_by_search_in_a_large_community(toll, gm_client, vex, mira, monkeypatch):
    monkeypatch.setattr("characters.paging.PER_PAGE", 1)
    address = f"{toll.get_absolute_url()}who-would-win/"
    assert vex.pk not in gm_client.get(address).text
    page = gm_client.get(address, {"q": "vex", "party": mira.pk}).text
    assert f'value="{mira.pk}"' in page
    assert f'value="{vex.pk}"' in page
