import json
import re

import pytest

from battles.models import Seat
from battles.rolls.keys import public_keys
from battles.services.seats import Pick
from pbpsite.dice.proof.verification import verify
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_npc
from tests.conftest import signed_in_client

SECRET = re.compile(r"(?<![\w.-])(717|307|419|634|555)(?![\w-])")


@pytest.fixture
def fought(hunt, player, gm):
    hunt.play(player, "Vex", "melee", targets=["Ogre"])
    hunt.play(gm, "Ogre", "dodge")
    hunt.power(gm, "set:Ogre", value="pool:hp", to=555)
    return hunt


def everything(room, who):
    paths = ["", "/news/0/", "/log/1/", ".json", "/transcript/plain/", "/tools/", "/tools/undo/"]
    paths += ["?as=Ogre", "/odds/?as=Ogre", "/tools/power/?do=set:Ogre"]
    paths += [f"/{entry.number}/" for entry in room.entries]
    addresses = [room.url + path for path in paths]
    addresses += [
        entry.roll.get_absolute_url() + end for entry in room.entries if entry.roll for end in ("", ".json")
    ]
    client = signed_in_client(who)
    return {address: client.get(address).getvalue().decode() for address in addresses}


def leaks(room, who):
    return {address for address, text in everything(room, who).items() if SECRET.search(text)}


def test_a_player_finds_them_nowhere_even_after_the_gm_has_looked(fought, player, gm):
    assert {fought.url, f"{fought.url}.json"} <= leaks(fought, gm)
    assert leaks(fought, player) == set()


def test_the_post_that_a_gm_copies_leaves_them_out(fought, gm):
    post = re.search(r'id="post-bbcode".*?>(.*?)</textarea>', fought.get(gm).text, re.DOTALL)[1]
    assert "stats hidden" in post
    assert not SECRET.search(post)


def test_there_are_no_odds_against_them(hunt, player):
    assert "%" not in hunt.get(player, "/odds/?as=Vex").text


def test_they_stay_hidden_when_the_npcs_joining_is_undone(duel, gm, ogre, player):
    duel.post(gm, f"/join/?character={ogre.pk}", side="B", hidden=True)
    duel.power(gm, "set:Ogre", value="pool:hp", to=555)
    duel.undo(gm, 0)
    assert len(duel.state.fighters) == 2
    assert leaks(duel, player) == set()


def test_revealing_them_shows_the_past_too(fought, player, gm):
    fought.power(gm, "reveal:Ogre")
    assert "419 Acrobatics" in fought.get(player, "/2/").text


def test_an_export_without_them_still_holds_together(fought, player):
    report = verify(fought.get(player, ".json").getvalue(), public_keys())
    assert not report.failures


def test_healing_does_not_tell_how_hurt_a_hidden_fighter_was(hunt, gm, player):
    hunt.power(gm, "set:Ogre", value="pool:hp", to=631)
    hunt.power(gm, "heal", fighters=["Ogre"], amount=50, cause="a potion")
    page = hunt.get(player).text
    assert "Ogre regains up to 50 HP" in page
    assert "regains 3" not in page


def test_a_hidden_fighters_hit_is_not_on_a_players_form_or_in_the_record(gm, vex, player, faces):
    ogre = make_npc(gm, "Ogre", {"level": 5, "weapons": [{"name": "Club", "damage": 73}]})
    room = begin(gm, Pick(ogre, "B", hidden=True), Pick(vex, "A"), gm=gm, settings=IN_JOINING_ORDER)
    faces.append(13)
    room.play(gm, "Ogre", "melee", targets=["Vex"])
    assert room.get(player, "/tools/power/?do=change_hit:1").status_code == 302
    room.power(gm, "change_hit:1", total=5)
    assert json.loads(room.entries[-1].record)["command"] == {"by": None, "do": "change_hit", "args": {}}


def test_neither_an_undo_nor_a_rematch_reveals_someone_hidden_in_mid_fight(gm, vex, ogre):
    room = begin(gm, Pick(vex, "A"), Pick(ogre, "B"), gm=gm, settings=IN_JOINING_ORDER)
    room.power(gm, "hide:Ogre")
    room.power(gm, "end", winner="B")
    room.post(gm, "/rematch/")
    room.undo(gm, 0)
    assert room.battle.hidden == ["Ogre"]
    assert Seat.objects.exclude(battle=room.id).get().read_entrant().hidden
