from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member, Role, Standing
from pbpsite.rules.problems import Refusal
from tests.communities.pages import errors

URL = "/c/arena/members/"


def fresh(member):
    return Member.objects.get(pk=member.pk)


def day(offset):
    return timezone.now().date() + timedelta(days=offset)


@pytest.fixture
def open_community(community):
    community.open_to_join = True
    community.save()
    return community


def test_an_owner_makes_a_gm_who_is_told(owner_client, player):
    owner_client.post(f"{URL}{player.pk}/", {"role": "gm"})
    assert fresh(player).is_gm
    assert player.user.notices.get().text == "Your role in Arena is now: GM."


@pytest.mark.parametrize("action", ["", "remove/", "ban/"])
def test_an_owner_has_no_say_in_another_community(owner_client, make_community, make_member, action):
    stranger = make_member(make_community("pit"), "Pike")
    assert owner_client.post(f"{URL}{stranger.pk}/{action}", {"role": "gm"}).status_code == 404


@pytest.mark.parametrize("action", ["{pk}/", "{pk}/remove/", "{pk}/ban/", "leave/"])
def test_the_last_owner_cannot_go(owner, owner_client, action):
    page = owner_client.post(URL + action.format(pk=owner.pk), {"role": "player"}, follow=True)
    assert "Make someone else an owner first" in page.text
    assert fresh(owner).is_owner


def test_of_two_owners_who_leave_at_once_one_stays(transactional_db, community, owner, make_member):
    together = Barrier(2)

    def leave(member):
        together.wait()
        with suppress(Refusal):
            communities.depart(member, Standing.LEFT, timezone.now())
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(leave, [owner, make_member(community, "Opal", Role.OWNER)]))
    assert community.members.owners().count() == 1


def test_removal_shuts_the_door_at_once(private_community, owner_client, gm, gm_client):
    owner_client.post(f"{URL}{gm.pk}/remove/")
    assert gm_client.get(URL).status_code == 403
    assert "Gale" in owner_client.get(f"{URL}?former").text


def test_only_an_owner_sees_who_was_banned(gm_client, player):
    communities.depart(player, Standing.BANNED, timezone.now())
    assert "<strong>Ash" not in gm_client.get(f"{URL}?former").text


def test_whoever_leaves_comes_back_as_a_player(open_community, gm, gm_client):
    gm_client.post(f"{URL}leave/")
    assert not fresh(gm).is_active
    gm_client.post("/c/arena/join/")
    assert (fresh(gm).is_active, fresh(gm).role) == (True, Role.PLAYER)


def test_a_ban_holds_in_an_open_community_until_lifted(open_community, owner_client, player, player_client):
    owner_client.post(f"{URL}{player.pk}/ban/")
    player_client.post("/c/arena/join/")
    assert not fresh(player).is_active
    owner_client.post(f"{URL}{player.pk}/lift-ban/")
    player_client.post("/c/arena/join/")
    assert fresh(player).is_active


def test_being_public_is_not_being_open(community, outsider_client):
    outsider_client.post("/c/arena/join/")
    assert not community.members.exists()


def test_away_dates_are_shown_to_members_only(player, player_client, rival_client, client):
    player_client.post(f"{URL}away/", {"away_from": day(2), "away_until": day(4)})
    assert (fresh(player).away_from, fresh(player).away_until) == (day(2), day(4))
    assert "Away from" in rival_client.get(URL).text
    assert "Away from" not in client.get(URL).text
    player_client.post(f"{URL}away/", {})
    assert not fresh(player).has_days_away


@pytest.mark.parametrize(
    ("first", "last", "cause"), [(3, 2, "before the first"), (-3, -2, "passed"), (0, 400, "a year")]
)
def test_impossible_away_dates_are_refused(player_client, first, last, cause):
    response = player_client.post(f"{URL}away/", {"away_from": day(first), "away_until": day(last)})
    assert cause in errors(response)["away_until"]


def test_the_list_is_paged_by_name(client, owner, gm, player, monkeypatch):
    monkeypatch.setattr("pbpsite.communities.views.MEMBERS_PER_PAGE", 2)
    first = client.get(URL)
    second = client.get(URL + first.context["page"].next)
    names = [[member.name for member in page.context["page"].items] for page in (first, second)]
    assert names == [["Ash", "Gale"], ["Olive"]]


def test_queries_do_not_grow_with_the_list(community, owner_client, make_member, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        owner_client.get(URL)
    count = len(few)
    for number in range(5):
        make_member(community, f"Player {number}")
    with django_assert_num_queries(count):
        owner_client.get(URL)


def test_a_late_removal_does_not_undo_a_ban(owner_client, player):
    for action in ("ban", "remove"):
        owner_client.post(f"{URL}{player.pk}/{action}/")
    assert fresh(player).standing == Standing.BANNED


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize(("action", "words"), [("ban", "You are banned"), ("remove", "You were removed")])
def test_whoever_is_put_out_is_told_and_finds_out_why(
    action, words, public, owner_client, player, player_client
):
    Community.objects.update(public=public)
    owner_client.post(f"/c/arena/members/{player.pk}/{action}/")
    notice = player.user.notices.get()
    assert words in notice.text
    assert words in player_client.get(notice.url).text
    assert words in player_client.get("/c/arena/members/away/").text


def test_demoting_a_gm_says_what_happens_to_their_links(owner_client, gm, invitation):
    page = f"/c/arena/members/{gm.pk}/"
    assert "1 invitation link, which will stop working" in owner_client.get(page).text
    assert "no longer work" in owner_client.post(page, {"role": "player"}, follow=True).text
    assert "no longer work" in gm.user.notices.get().text
