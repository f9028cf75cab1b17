import re

import pytest
from django.test import Client

from pbpsite.api.models import ApiToken
from pbpsite.api.urls import version_1
from pbpsite.communities.models import Member
from tests.api.conftest import Bot, fault

PAGE = "/c/arena/members/tokens/"


def ask(token):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_and_kept_only_as_a_hash(player_client):
    assert PAGE in player_client.get("/c/arena/members/").text
    token = re.search(r"pbp_\w{48}", player_client.post(PAGE, {"name": "Bot"}).text)[0]
    assert ask(token).json()["name"] == "Ash"
    assert token not in player_client.get(PAGE).text
    assert token[4:] not in str(ApiToken.objects.values().get())


def test_reloading_the_page_makes_no_second_token(player_client):
    player_client.post(PAGE, {"name": "Bot"})
    assert "already have a token called Bot" in player_client.post(PAGE, {"name": "Bot"}).text
    assert ApiToken.objects.count() == 1


def test_the_twenty_first_is_refused(player_client):
    pages = [player_client.post(PAGE, {"name": f"Bot {number}"}).text for number in range(21)]
    assert "Revoke one first" in pages[-1]
    assert ApiToken.objects.count() == 20


def test_only_its_member_can_revoke_it(bot, player_client, owner_client):
    address = f"{PAGE}{ApiToken.objects.get().pk}/revoke/"
    owner_client.post(address)
    assert bot.get("me/").status_code == 200
    player_client.post(address)
    assert fault(bot.get("me/")) == (401, "token")


def test_it_stays_dead_when_its_member_leaves_and_comes_back(bot, community, player, player_client):
    community.open_to_join = True
    community.save()
    player_client.post("/c/arena/members/leave/")
    player_client.post("/c/arena/join/")
    player.refresh_from_db()
    assert player.is_active
    assert fault(bot.get("me/")) == (401, "token")


@pytest.mark.parametrize("route", [re.sub("<.*?>", "x", str(each.pattern)) for each in version_1])
def test_a_session_a_cookie_or_the_query_string_opens_nothing(route, bot, player_client):
    player_client.cookies["token"] = bot.token
    address = f"/api/v1/{route}?token={bot.token}&access_token={bot.token}"
    assert {player_client.get(address).status_code, player_client.post(address).status_code} == {401, 405}


def test_it_opens_no_page(bot):
    assert bot.client.get(PAGE).status_code == 302


def test_it_is_good_in_one_community_only(duel, vex, player, make_community):
    elsewhere = Bot(Member.objects.create(community=make_community("other"), user=player.user))
    assert fault(elsewhere.get(f"battles/{duel.id}/")) == (404, "not_found")
    assert fault(elsewhere.get(f"characters/{vex.pk}/")) == (404, "not_found")
    assert fault(elsewhere.act(duel, "Vex", "pass")) == (404, "not_found")
    assert fault(elsewhere.post("rolls/", expression="d6", character=vex.pk)) == (400, "invalid", "character")
    assert elsewhere.get("me/").json()["waiting"] == []
