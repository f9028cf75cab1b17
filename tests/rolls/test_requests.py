import pytest
from django.utils import timezone

from battles.rolls.models import RollRequest
from battles.rolls.services import roll_requests
from pbpsite.dice.notation import parse
from tests.characters.cast import make_character
from tests.rolls.making import body_of, manage

REQUESTS = "/c/arena/roll/requests/"


@pytest.fixture
def asked(gm_client, player, owner):
    gm_client.post(
        REQUESTS, {"expression": "d20+2", "label": "Spot the trap", "members": [player.pk, owner.pk]}
    )
    return RollRequest.objects.get()


def test_a_named_member_is_told(asked, player, player_client):
    assert player.user.notices.get().url == asked.get_absolute_url()
    assert "Spot the trap" in player_client.get("/c/arena/roll/").text


def test_each_member_rolls_the_fixed_dice_exactly_once(asked, player, player_client, gm_client, client):
    address = asked.get_absolute_url()
    first = player_client.post(address, {"expression": "1d20+99", "label": "Else"})
    roll = asked.rolls.get()
    manage(gm_client, roll, "void", reason="Even so")
    assert player_client.post(address, {"character": make_character(player).pk}).url == first.url
    assert (body_of(roll)["expression"], body_of(roll)["label"]) == ("1d20+2", "Spot the trap")
    page = client.get(address).text
    assert all(words in page for words in ("1 of 2", body_of(roll)["result"], "Not yet", "Void"))
    assert "1 of 2 rolled" in client.get(REQUESTS).text
    assert "Spot the trap</a></p>" not in player_client.get("/c/arena/roll/").text


def test_someone_who_is_not_named_cannot_roll(asked, rival_client, outsider_client):
    assert rival_client.post(asked.get_absolute_url()).status_code == 400
    assert outsider_client.post(asked.get_absolute_url()).status_code == 403
    assert not asked.rolls.exists()


def test_only_a_gm_issues_or_closes_a_request(asked, player, player_client, gm_client):
    assert (
        player_client.post(REQUESTS, {"expression": "d6", "label": "x", "members": player.pk}).status_code
        == 403
    )
    assert player_client.post(asked.get_absolute_url(), {"close": ""}).status_code == 403
    gm_client.post(asked.get_absolute_url(), {"close": ""})
    assert "This request is closed" in player_client.post(asked.get_absolute_url()).text


def test_a_request_cannot_name_a_stranger(gm_client, make_community, make_member):
    stranger = make_member(make_community("other"), "Sly")
    reply = gm_client.post(REQUESTS, {"expression": "d6", "label": "x", "members": stranger.pk})
    assert list(reply.context["form"].errors) == ["members"]


def test_a_private_communitys_requests_are_private(asked, private_community, outsider_client):
    assert {outsider_client.get(path).status_code for path in (REQUESTS, asked.get_absolute_url())} == {404}


def test_a_gm_withholds_a_purpose_from_every_page_and_can_restore_it(
    asked, player_client, owner_client, gm_client
):
    address = asked.get_absolute_url()
    answer = player_client.post(address).url
    pages = ["/", "/account/notices/", "/c/arena/roll/", REQUESTS, address, answer, "/c/arena/rolls/"]

    def showing():
        return [page for page in pages if "Spot the trap" in owner_client.get(page).text]

    assert player_client.post(address, {"withhold": ""}).status_code == 403
    assert showing() == pages
    gm_client.post(address, {"withhold": ""})
    assert showing() == []
    gm_client.post(address, {"restore": ""})
    assert showing() == pages[:5]


def test_a_later_answer_is_not_signed_with_a_withheld_purpose(asked, player_client, gm_client):
    gm_client.post(asked.get_absolute_url(), {"withhold": ""})
    player_client.post(asked.get_absolute_url())
    assert body_of(asked.rolls.get())["label"] == "A request whose purpose is withheld"


@pytest.mark.parametrize("stray", [".", ")", "/", "]."])
def test_a_link_with_stray_punctuation_opens(asked, client, stray):
    assert "Spot the trap" in client.get(asked.get_absolute_url() + stray).text


def test_an_answers_page_leads_a_visitor_to_the_request(asked, player_client, client):
    answer = player_client.post(asked.get_absolute_url()).url
    assert f'href="{asked.get_absolute_url()}"' in client.get(answer).text


def test_the_gm_is_told_when_all_have_answered_and_the_late_when_it_closes(gm, player, rival):
    now = timezone.now()
    both, closed = (roll_requests.issue(gm, parse("1d20"), "Spot", [player, rival], now) for _ in range(2))
    for asked, member, told in ((closed, player, 0), (both, player, 0), (both, rival, 1), (both, rival, 1)):
        roll_requests.answer(asked, member, None, b"", now)
        assert gm.user.notices.count() == told
    roll_requests.close(closed)
    assert [each.user.notices.filter(text__contains="closed").count() for each in (player, rival)] == [0, 1]
