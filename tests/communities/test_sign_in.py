import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.communities.pages import errors, who
from tests.conftest import PASSWORD

URL = "/account/sign-in/"


def sign_in(client, name="Ash", password=PASSWORD, address="192.0.2.1", **more):
    return client.post(URL, {"username": name, "password": password, **more}, REMOTE_ADDR=address)


def test_the_case_of_a_name_does_not_matter(client, player):
    sign_in(client, " aSH ")
    assert who(client) == "Ash"


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client, player):
    assert errors(sign_in(client, password="wrong")) == errors(sign_in(client, "Nobody")) != {}
    assert who(client) == ""


def test_you_return_to_the_page_that_you_asked_for(client, player):
    door = client.get("/account/notices/?after=5").url
    assert client.post(door, {"username": "Ash", "password": PASSWORD}).url == "/account/notices/?after=5"


@pytest.mark.parametrize(
    "elsewhere",
    ["https://example.org/", "//example.org", "/\\example.org", "javascript:1", "/account/sign-in/", "/a\nb"],
)
def test_you_are_never_sent_off_the_site_or_round_in_a_circle(client, player, elsewhere):
    assert sign_in(client, next=elsewhere).url == "/"


def test_after_ten_wrong_guesses_even_the_right_password_waits(client, player):
    for _ in range(10):
        assert sign_in(client, password="wrong").status_code == 200
    response = sign_in(client, "ASH")
    assert response.status_code == 429
    assert "Try again in 15 minutes" in response.text
    assert who(client) == ""


def test_a_strangers_guesses_do_not_lock_you_out(client, player):
    for _ in range(11):
        sign_in(client, password="wrong", address="192.0.2.99")
    sign_in(client)
    assert who(client) == "Ash"


def test_signing_in_often_is_not_guessing(client, player):
    for _ in range(12):
        client.logout()
        assert sign_in(client).status_code == 302


def test_signing_out_takes_a_post_and_ends_the_session_on_the_server(player_client):
    cookie = player_client.cookies["sessionid"].value
    assert player_client.get("/account/sign-out/").status_code == 405
    player_client.post("/account/sign-out/")
    player_client.cookies["sessionid"] = cookie
    assert player_client.get("/account/").status_code == 302


def test_an_expired_session_is_signed_out(player_client):
    Session.objects.update(expire_date=timezone.now())
    assert player_client.get("/account/").status_code == 302


def test_a_junk_session_cookie_is_a_visitor(client, db):
    assert client.get("/account/", headers={"Cookie": 'sessionid="abcdefgh\\000"'}).status_code == 302
