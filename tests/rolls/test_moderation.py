import re

import pytest
from django.utils import timezone

from battles.rolls.models import Roll
from battles.rolls.services.moderation import void_rolls
from pbpsite.communities.models import Member
from tests.rolls.making import content_of, make_battle_roll, make_roll, manage


@pytest.fixture
def administrator_client(make_user, client_for):
    return client_for(make_user("Root", is_administrator=True))


def test_a_void_shows_its_reason_and_alters_nothing_signed(player, gm_client, client):
    roll = make_roll(player)
    receipt = client.get(f"/r/{roll.code}.json").json()
    assert manage(gm_client, roll, "void", reason=" ").status_code == 400
    manage(gm_client, roll, "void", reason="Wrong bonus")
    assert manage(gm_client, roll, "void", reason="Another story").status_code == 400
    page = client.get(roll.get_absolute_url()).text
    assert all(words in page for words in ("Wrong bonus", "Gale", 'og:title" content="Void: '))
    assert client.get(f"/r/{roll.code}.json").json() == receipt | {"void": {"reason": "Wrong bonus"}}


@pytest.mark.parametrize("action", ["void", "withhold", "restore", "withhold-all"])
def test_a_player_cannot_touch_even_their_own_roll(player, player_client, action):
    assert manage(player_client, make_roll(player), action, reason="Too low").status_code == 403


def test_a_battle_roll_is_voided_only_through_its_battle(player, gm, gm_client, client):
    roll = make_battle_roll(player)
    assert manage(gm_client, roll, "void", reason="No").status_code == 400
    assert void_rolls([roll.pk], gm, "Undone", timezone.now()) == 1
    assert "Undone" in client.get(roll.get_absolute_url()).text


def test_withholding_hides_the_words_everywhere_and_keeps_the_numbers(player, gm_client, client):
    roll = make_roll(player, "1d20+5 Slur", [2])
    manage(gm_client, roll, "withhold")
    for path in (
        f"/r/{roll.code}",
        "/c/arena/rolls/",
        "/c/arena/rolls/export.csv",
        "/c/arena/rolls/export.json",
    ):
        page = content_of(client.get(path))
        assert "Slur" not in page
        assert all(words in page for words in ("withheld", "= 7"))
    assert client.get(f"/r/{roll.code}.json").json()["body"] is None
    assert roll.code not in client.get("/c/arena/rolls/", {"text": "slur"}).text
    manage(gm_client, roll, "restore")
    assert "Slur" in client.get(roll.get_absolute_url()).text


def test_a_withheld_battle_roll_keeps_only_its_dice(player, gm_client, client):
    roll = make_battle_roll(player)
    manage(gm_client, roll, "withhold")
    page = client.get(roll.get_absolute_url()).text
    assert "d20: 12" in page
    assert not any(words in page for words in ("strikes", "bridge", "targets"))


def test_a_departed_members_name_can_be_withheld_from_all_their_rolls(player, gm_client, client):
    rolls = [make_roll(player), make_roll(player)]
    assert manage(gm_client, rolls[0], "withhold-all").status_code == 400
    Member.objects.filter(pk=player.pk).update(standing="left")
    manage(gm_client, rolls[0], "withhold-all")
    assert not re.search(r"\bAsh\b", client.get(rolls[1].get_absolute_url()).text)
    assert client.get("/c/arena/rolls/", {"member": player.pk}).context["rolls"] == []


def test_a_gm_cannot_undo_what_the_administrator_withheld(player, gm_client, administrator_client):
    roll = make_roll(player)
    manage(administrator_client, roll, "withhold")
    manage(gm_client, roll, "withhold")
    assert manage(gm_client, roll, "restore").status_code == 400
    assert Roll.objects.get(pk=roll.pk).withheld


def test_the_administrator_is_no_gm(gm, administrator_client):
    roll = make_roll(gm, "1d6 Ambush", sealed=True)
    for action in ("unseal", "void"):
        reply = manage(administrator_client, roll, action, reason="Curious")
        assert (reply.status_code, "Ambush" in reply.text) == (400, False)


def test_a_roller_is_told_when_a_gm_voids_their_roll(player, gm_client):
    roll = make_roll(player)
    manage(gm_client, roll, "void", reason="Out of turn")
    notice = player.user.notices.get()
    assert (notice.text, notice.url) == ("Gale has voided your roll number 1.", f"/r/{roll.code}")
