import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character
from tests.conftest import signed_in_client


def test_a_visitor_sees_the_fight_and_no_form(exchange, client):
    page = client.get(exchange.url).text
    assert "13 + 2 Strength = 15" in page
    assert 'aria-label="d20: 13"' in page
    assert "<form" not in page


@pytest.mark.parametrize("stray", ["]", ").", "/"])
def test_a_link_with_stray_punctuation_opens(duel, client, stray):
    assert client.get(duel.url + stray).status_code == 200


def test_a_private_room_closes_at_once(duel, client, outsider_client, community):
    news = f"{duel.url}/news/{duel.battle.version}/"
    assert (client.get(duel.url).status_code, client.get(news).status_code) == (200, 204)
    community.public = False
    community.save()
    assert [outsider_client.get(path).status_code for path in (duel.url, news)] == [404, 404]


def test_an_idle_check_costs_one_query(duel, player_client, django_assert_num_queries):
    news = f"{duel.url}/news/{duel.battle.version}/"
    with django_assert_num_queries(1):
        assert player_client.get(news).status_code == 204


def test_news_brings_everything_but_the_form(duel, player, rival):
    seen = duel.battle.version
    duel.play(player, "Vex", "pass")
    response = duel.get(rival, f"/news/{seen}/")
    assert f"/news/{duel.battle.version}/" in response.text
    assert "moved" in response["HX-Trigger-After-Settle"]
    assert 'id="panel"' not in response.text


def test_a_form_that_is_still_good_is_left_alone(exchange, player, rival):
    ticket = exchange.ticket()
    exchange.post(player, "/2/challenge/", why="Tank, surely")
    assert exchange.post(rival, "/refresh/?as=Mira&do=melee", ticket).status_code == 204


def test_a_stale_form_is_renewed_with_what_was_typed(make_duel, player, gm):
    room = make_duel(settings={"mode": "honor"})
    ticket = room.ticket()
    room.power(gm, "set:Mira", value="pool:hp", to=3)
    page = room.post(player, "/refresh/?as=Vex&do=pass", ticket, deed="Circles left").text
    assert "Circles left" in page
    assert 'name="based_on" value="1"' in page


def test_a_player_is_told_why_an_action_is_not_possible(player, mira):
    mage = make_character(player, "Sol", {"level": 1, "spells": [{"name": "Meteor", "mana": 50}]})
    room = begin(player, Pick(mage, "A"), Pick(mira, "B"), settings=IN_JOINING_ORDER)
    assert re.search(r"Not possible now.*Meteor.*50", room.get(player).text, re.DOTALL)


def test_odds_come_after_the_page(duel, player):
    # d20 + 2 against d20 + 2: the attacker is higher in 190 of 400 ways.
    assert "47.5%" not in duel.get(player).text
    assert "47.5% to hit" in duel.get(player, "/odds/?as=Vex").text
    assert "47.5%" in duel.act(player, "Vex", "melee", targets=["Mira"], preview=1).text
    assert len(duel.entries) == 1


def test_names_stay_text(player, mira, client):
    sly = make_character(player, "<b>[url=x]Sly")
    room = begin(player, Pick(sly, "A"), Pick(mira, "B"), title="<i>Pit", settings=IN_JOINING_ORDER)
    room.play(player, sly.name, "melee", targets=["Mira"])
    for page in (room.get(player).text, client.get(f"{room.url}/1/").text):
        assert "<b>[url" not in page
        assert "<i>Pit" not in page
    assert "[url=x]" not in client.get(f"{room.url}/transcript/bbcode/").getvalue().decode()


def test_queries_do_not_grow_with_the_log(duel, player, rival):
    def queries_after_more_rounds(rounds):
        for _ in range(rounds):
            duel.play(player, "Vex", "pass")
            duel.play(rival, "Mira", "pass")
        client = signed_in_client(player)
        with CaptureQueriesContext(connection) as queries:
            client.get(duel.url)
        return len(queries)

    assert queries_after_more_rounds(2) == queries_after_more_rounds(15)


def test_odds_asked_for_an_earlier_moment_are_not_given(duel, player, rival):
    duel.play(player, "Vex", "pass")
    duel.play(rival, "Mira", "pass")
    assert [duel.get(player, f"/odds/?as=Vex&at={at}").status_code for at in (0, 2)] == [204, 200]


def test_a_visitors_cached_room_follows_the_battle_and_its_community(duel, player, community, client):
    assert "Vex to act" in client.get(duel.url).text
    duel.play(player, "Vex", "pass")
    assert "Mira to act" in client.get(duel.url).text
    assert "csrf" not in client.get(duel.url).text
    community.name = "The Pit"
    community.save()
    assert "The Pit" in client.get(duel.url).text
    community.public = False
    community.save()
    assert client.get(duel.url).status_code != 200
