import gzip
from io import BytesIO

import pytest
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["/account/sign-in/", "/no-such-page", "/%00"])
def test_every_page_has_a_strict_content_policy(client, url):
    policy = client.get(url)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_an_unknown_host_name_says_which_setting_is_missing(client):
    response = client.get("/healthz", headers={"Host": "dice.example.org"})
    assert response.status_code == 400
    assert "PBP_SITE_URL" in response.text


def test_pages_are_compressed(client):
    response = client.get("/account/sign-in/", headers={"Accept-Encoding": "gzip"})
    assert b"Sign in" in gzip.decompress(response.content)


@pytest.mark.parametrize("url", ["/join/a%00b", "/c/arena/members/?after=%00"])
def test_a_nul_in_an_address_is_a_bad_request(client, community, url):
    assert client.get(url).status_code == 400


def test_a_huge_upload_is_refused_before_it_is_read(client):
    response = client.post("/account/sign-in/", CONTENT_LENGTH=str(10 * 2**20 + 1))
    assert response.status_code == 413
    assert "10 MB" in response.text


def test_percent_encoded_text_is_refused_before_it_is_decoded(client):
    response = client.post("/roll/", "expression=" + "%41" * 2**18, "application/x-www-form-urlencoded")
    assert response.status_code == 413
    assert "512 KB" in response.text


def test_more_text_than_any_form_takes_is_not_drawn_again(client):
    response = client.post("/roll/", {"expression": "<" * 2**21})
    assert response.status_code == 413
    assert "2 MB of text" in response.text


def test_a_sender_cannot_choose_an_encoding_that_spells_a_lone_surrogate(client):
    body = '--b\r\nContent-Disposition: form-data; name="username"\r\n\r\n+2AA-\r\n--b--\r\n'
    response = client.generic(
        "POST", "/account/sign-in/", body, "multipart/form-data; boundary=b; charset=utf-7"
    )
    assert 'value="+2AA-"' in response.text


@pytest.mark.parametrize("url", ["/healthz", "/account/", "/account/sign-in/", "/c/arena/members/"])
def test_a_failing_database_gives_a_clear_page(player_client, url):
    def fail(*query):
        raise OperationalError("database or disk is full")

    with connection.execute_wrapper(fail):
        response = player_client.get(url)
    assert response.status_code == 503
    assert "disk is full" in response.text
    assert response["Retry-After"] == "60"


@pytest.mark.parametrize("url", ["/account/sign-in/", "/no-such-page", "/%00"])
def test_every_page_bears_the_sites_own_name(client, settings, url):
    settings.SITE_NAME = "Dice Tower"
    assert "· Dice Tower</title>" in client.get(url).text


@pytest.mark.parametrize(("length", "kept"), [(100_000, True), (100_001, False)])
def test_refused_text_is_drawn_again_unless_it_is_enormous(client, length, kept):
    assert ("x" * length in client.post("/verify/", {"text": "x" * length}).text) == kept


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data; boundary=b"])
def test_under_any_server_a_body_that_stops_short_does_nothing(player_client, kind):
    cut_off = {"CONTENT_LENGTH": "40", "wsgi.input": BytesIO(b"key=12345678&expression=1d2")}
    response = player_client.generic("POST", "/c/arena/roll/", CONTENT_TYPE=kind, **cut_off)
    assert response.status_code == 400
    assert "nothing was done" in response.text
