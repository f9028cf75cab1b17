"""What a room shows to someone who has been away, and taking a post to the forum."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Bookmark
from battles.presenters import posts
from battles.services.seats import Pick
from battles.views.room import catching_up
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character
from tests.conftest import signed_in_client

THREAD = "https://forum.example/t/the-bridge/42"


@pytest.fixture(autouse=True)
def _later(monkeypatch):
    monkeypatch.setattr(catching_up, "JUST_NOW", timedelta(0))


def missed(room, who):
    found = re.search(r'id="missed".*?Since you last looked(.*?)</details>', room.get(who).text, re.DOTALL)
    return [int(number) for number in re.findall(r">Entry (\d+)<", found[1])] if found else []


def post_of(room, member):
    return [entry.number for entry in posts.latest_of(room.battle, member)]


def test_the_room_opens_with_what_happened_since_the_last_look(duel, player, rival, gm):
    duel.get(gm)
    duel.play(player, "Vex", "pass")
    duel.play(rival, "Mira", "pass")
    assert missed(duel, gm) == [1, 2]
    assert missed(duel, gm) == []


def test_making_a_move_counts_as_looking(duel, player, rival):
    duel.play(player, "Vex", "pass")
    duel.play(rival, "Mira", "pass")
    assert missed(duel, player) == [2]


def test_polls_visitors_and_a_second_look_write_nothing(duel, player, rival, client):
    duel.get(rival)
    duel.play(player, "Vex", "pass")
    duel.get(player)
    poller = signed_in_client(rival)
    looker = signed_in_client(player)
    with CaptureQueriesContext(connection) as queries:
        assert poller.get(f"{duel.url}/news/0/").status_code == 200
        poller.post(f"{duel.url}/refresh/", headers={"HX-Target": "panel"})
        client.get(duel.url)
        looker.get(duel.url)
    assert all(each["sql"].lstrip().startswith("SELECT") for each in queries)
    assert Bookmark.objects.get(member=rival).seen == 0


def test_what_was_missed_tells_nothing_of_hidden_stats(hunt, player, gm, faces):
    hunt.play(player, "Vex", "pass")
    hunt.play(gm, "Ogre", "melee", targets=["Vex"])
    assert missed(hunt, player) == [2]
    assert "717 Strength" not in hunt.get(player).text


def test_a_target_is_shown_with_their_health_unless_it_is_hidden(duel, hunt, player):
    assert "Mira (20/20 HP)" in duel.get(player).text
    assert "/634" not in hunt.get(player).text


def test_a_post_is_offered_until_it_is_copied(duel, player, rival):
    duel.play(player, "Vex", "pass")
    duel.play(rival, "Mira", "pass")
    assert "yet to copy" in duel.get(player).text
    duel.post(player, "/copied/", entry=1)
    assert "yet to copy" not in duel.get(player).text


def test_earlier_posts_are_listed_and_can_be_marked_together(duel, player, rival):
    for _ in range(3):
        duel.play(player, "Vex", "pass")
        duel.play(rival, "Mira", "pass")
    assert re.findall(r'/(\d)/#post"', duel.get(player).text) == ["1", "3"]
    duel.post(player, "/copied/", up_to=3)
    assert [each.number for each in duel.entries if each.copied] == [0, 1, 3]


def test_a_copied_post_stops_growing(duel, player):
    duel.post(player, "/copied/", entry=0)
    duel.play(player, "Vex", "pass")
    assert post_of(duel, player) == [1]


def test_what_a_post_gained_after_the_page_was_drawn_is_a_new_post(duel, player):
    duel.play(player, "Vex", "pass")
    assert post_of(duel, player) == [0, 1]
    duel.post(player, "/copied/", entry=0)
    assert post_of(duel, player) == [1]
    assert [each.copied for each in duel.entries] == [True, False]


@pytest.mark.parametrize("entry", ["0", "7", "", "x", "9" * 18])
def test_nobody_marks_a_post_that_is_not_theirs(duel, rival, entry):
    assert duel.post(rival, "/copied/", entry=entry).status_code == 302
    assert not duel.entries[0].copied


def test_after_a_move_a_link_leads_to_the_next_battle_that_waits(duel, player, vex, rival):
    picks = Pick(vex, "A"), Pick(make_character(rival, "Rook"), "B")
    other = begin(player, *picks, title="The Ford", settings=IN_JOINING_ORDER)
    assert "Next waiting on you" not in duel.get(player).text
    duel.play(player, "Vex", "pass")
    assert f'href="{other.url}"><span>Next waiting on you: The Ford' in duel.get(player).text


def test_copy_post_offers_the_thread_that_the_host_linked(duel, player, rival):
    assert duel.post(rival, "/thread/", thread_url=THREAD).status_code == 403
    duel.post(player, "/thread/", thread_url=THREAD)
    duel.play(player, "Vex", "pass")
    assert re.search(f'href="{THREAD}"[^>]*>Open the thread', duel.get(player).text)


@pytest.mark.parametrize("address", ["javascript:alert(1)", "ftp://forum.example/t", "not an address"])
def test_a_thread_is_a_web_address(duel, player, address):
    assert "valid URL" in duel.post(player, "/thread/", thread_url=address).text
    assert duel.battle.thread_url == ""
