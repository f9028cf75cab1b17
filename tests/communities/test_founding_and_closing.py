import re

import pytest

from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member, Role
from pbpsite.rules.problems import Refusal
from tests.conftest import PASSWORD

NEW = "/c/new/?system=ezarion"
DETAILS = {"name": "The Pit", "dialect": "plain", "visibility": "open"}
CLOSE = "/c/arena/settings/close/"


def test_only_someone_whom_the_administrator_allows_founds_or_lists_one(
    outsider, outsider_client, make_user, client_for, client, site_key
):
    refusal = outsider_client.post(NEW, DETAILS)
    assert (refusal.status_code, Community.objects.count()) == (403, 0)
    assert "administrator to allow" in refusal.text
    admin = client_for(make_user("Root", is_administrator=True))
    admin.post("/account/administration/", {"username": "otto", "allow": ""})
    outsider_client.post(NEW, DETAILS)
    assert "The Pit" in client.get("/").text
    admin.post(f"/account/administration/{outsider.pk}/disallow/")
    assert "The Pit" not in client.get("/").text
    assert "To have it listed" in outsider_client.get("/c/the-pit/settings/").text


def test_a_founder_who_only_plays_in_a_community_does_not_list_it(owner, player):
    User.objects.update(is_founder=False)
    User.objects.named("Ash").update(is_founder=True)
    assert not Community.objects.listed()


def test_an_ownerless_community_is_not_listed(owner_client, client):
    assert "/c/arena/" in client.get("/").text
    owner_client.post("/account/close/", {"password": PASSWORD})
    assert "/c/arena/" not in client.get("/").text


def test_every_listed_community_can_be_reached(owner, make_community, client):
    for number in range(34):
        Member.objects.create(community=make_community(f"forum-{number}"), user=owner.user, role=Role.OWNER)
    first = client.get("/")
    second = client.get("/" + first.context["page"].next)
    assert len(set(re.findall(r'href="/c/([\w-]+)/"', first.text + second.text))) == 35


def test_closing_tells_the_members_and_shuts_every_door(
    owner_client, player, player_client, invitation, client
):
    owner_client.post(CLOSE)
    assert [member.name for member in Member.objects.active()] == ["Olive"]
    assert player.user.notices.get().text == "Arena has closed."
    assert "Arena has closed" in player_client.get("/c/arena/").text
    assert client.get(invitation.get_absolute_url()).status_code == 404
    assert "/c/arena/" not in client.get("/").text
    with pytest.raises(Refusal, match="has closed"):
        communities.join(player.community, player.user, invitation)


def test_an_owner_can_open_it_again(owner_client, client):
    owner_client.post(CLOSE)
    owner_client.post("/c/arena/settings/reopen/")
    assert "/c/arena/" in client.get("/").text


def test_the_last_owner_may_leave_a_closed_community(owner_client):
    owner_client.post(CLOSE)
    owner_client.post("/c/arena/members/leave/")
    assert not Member.objects.active()


def test_going_private_says_that_rolls_stay_open(owner_client):
    reply = owner_client.post("/c/arena/settings/", DETAILS | {"visibility": "private"}, follow=True)
    assert "made in public stay open" in reply.text
