from datetime import timedelta

import pytest
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.models import Invitation, Member, Role, Standing
from tests.communities.pages import who
from tests.conftest import PASSWORD

NEWCOMER = {"username": "Rowan", "password": PASSWORD}


def is_member(user):
    return Member.objects.active().filter(user=user).exists()


def test_one_form_signs_up_and_joins_even_on_a_closed_site(client, private_community, invitation, settings):
    settings.OPEN_SIGN_UP = False
    assert client.post(invitation.get_absolute_url(), NEWCOMER).url == "/c/arena/"
    assert who(client) == "Rowan"
    assert Member.objects.active().get(user__username="Rowan").role == Role.PLAYER
    assert Invitation.objects.get().uses == 1


def test_opening_the_link_does_not_join_but_the_button_does(outsider, outsider_client, invitation):
    assert "You will join as Otto" in outsider_client.get(invitation.get_absolute_url()).text
    assert not is_member(outsider)
    outsider_client.post(invitation.get_absolute_url())
    assert is_member(outsider)


def test_a_member_who_follows_a_link_keeps_their_role(owner, owner_client, invitation):
    owner_client.post(invitation.get_absolute_url())
    owner.refresh_from_db()
    assert owner.is_owner


@pytest.mark.parametrize("stray", [*"])./", ").", "/)"])
def test_a_link_survives_stray_punctuation(client, invitation, stray):
    assert client.get(invitation.get_absolute_url() + stray).status_code == 200


def test_a_gm_makes_a_link_that_only_staff_can_see(gm_client, player_client):
    page = gm_client.post("/c/arena/invitations/", {"lifetime": 0}, follow=True)
    invitation = Invitation.objects.get(expires_at=None)
    assert f"http://testserver/join/{invitation.code}" in page.text
    assert invitation.code not in player_client.get("/c/arena/members/").text


def test_a_revoked_link_makes_no_account(client, gm_client, invitation):
    gm_client.post(f"/c/arena/invitations/{invitation.code}/revoke/")
    assert client.post(invitation.get_absolute_url(), NEWCOMER).status_code == 404
    assert not User.objects.named("Rowan").exists()


def test_another_communitys_gm_cannot_revoke_it(invitation, make_community, make_member, client_for):
    stranger = make_member(make_community("pit"), "Pike", Role.GM)
    client_for(stranger).post(f"/c/pit/invitations/{invitation.code}/revoke/")
    assert not Invitation.objects.get().revoked


def test_a_link_expires(client, gm):
    old = communities.invite(gm, timedelta(days=1), timezone.now() - timedelta(days=1))
    assert client.get(old.get_absolute_url()).status_code == 404


def test_a_link_dies_with_its_makers_role(client, gm, invitation):
    communities.set_role(gm, Role.PLAYER)
    assert client.get(invitation.get_absolute_url()).status_code == 404


def test_someone_removed_needs_a_newer_link(gm, player, player_client, invitation):
    communities.depart(player, Standing.REMOVED, timezone.now())
    assert "takes a new invitation" in player_client.post(invitation.get_absolute_url()).text
    player_client.post(communities.invite(gm, None, timezone.now()).get_absolute_url())
    assert is_member(player.user)


def test_no_link_lets_someone_banned_back_in(gm, player, player_client):
    communities.depart(player, Standing.BANNED, timezone.now())
    link = communities.invite(gm, None, timezone.now()).get_absolute_url()
    assert "You are banned" in player_client.post(link).text
    assert not is_member(player.user)


def test_there_can_be_fifty_open_links(gm, gm_client):
    Invitation.objects.bulk_create(Invitation(community=gm.community, created_by=gm) for _ in range(50))
    assert "Revoke one first" in gm_client.post("/c/arena/invitations/", {"lifetime": 7}, follow=True).text
