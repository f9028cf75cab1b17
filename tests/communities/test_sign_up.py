from datetime import timedelta

import pytest
from django.utils import timezone

from pbpsite.accounts import services as accounts
from pbpsite.accounts.models import User
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit
from tests.communities.pages import errors, who
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db
URL = "/account/sign-up/"


def sign_up(client, name="Rowan", **more):
    return client.post(URL, {"username": name, "password": PASSWORD, **more})


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client, "  Lady   Rowan ").url == "/"
    assert who(client) == "Lady Rowan"
    assert not User.objects.get().is_administrator


def test_you_arrive_where_you_were_going(client):
    assert sign_up(client, next="/c/new/").url == "/c/new/"


@pytest.mark.parametrize("name", ["émile straße", "ÉMILE STRASSE", "E\u0301mile  Straße", "Émile Ｓtraße"])
def test_a_name_is_taken_whatever_its_case_or_spelling_in_unicode(client, make_user, name):
    make_user("Émile Straße")
    assert "already has that name" in errors(sign_up(client, name))["username"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("As\u200bh", "invisible"),
        ("Ash\u202e", "invisible"),
        ("...", "letter or digit"),
        ("former MEMBER 3", "closed accounts"),
        ("a" * 41, "at most 40"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(client, name, cause):
    assert cause in errors(sign_up(client, name))["username"]


def test_a_weak_password_is_refused_and_the_name_is_kept(client):
    response = sign_up(client, password="password")
    assert "too common" in errors(response)["password"]
    assert 'value="Rowan"' in response.text


def test_the_loser_of_a_race_for_a_name_is_refused(make_user):
    make_user("Rowan")
    with pytest.raises(Refusal, match="already has that name"):
        accounts.open_account(User(username="ROWAN"), timezone.now())


def test_a_site_can_be_by_invitation_only(client, settings):
    settings.OPEN_SIGN_UP = False
    assert sign_up(client).status_code == 403
    assert not User.objects.exists()


def test_a_site_without_mail_asks_for_no_address(client, settings):
    settings.EMAIL_ENABLED = False
    assert 'name="email"' not in client.get(URL).text


def test_sign_ups_from_one_network_are_limited(client, monkeypatch):
    hour = timedelta(hours=1)
    monkeypatch.setattr("pbpsite.accounts.views.SIGN_UPS", RateLimit("new accounts", 1, hour))
    sign_up(client, "Rowan")
    client.logout()
    assert errors(sign_up(client, "Hazel")) == {"__all__": "Too many new accounts. Try again in 60 minutes."}
    assert User.objects.count() == 1
