import pytest
from django.core.management import call_command

from pbpsite.accounts.models import User
from pbpsite.accounts.services import setup_path
from pbpsite.commands import BadInput
from tests.communities.pages import errors, who
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db
URL = "/account/administration/"


@pytest.fixture
def administrator_client(make_user, client_for):
    return client_for(make_user("Ada", is_administrator=True))


def test_the_setup_link_works_once_even_on_a_closed_site(client, settings):
    settings.OPEN_SIGN_UP = False
    link = setup_path()
    client.post(link, {"username": "Ada", "password": PASSWORD})
    assert client.post(link, {"username": "Eve", "password": PASSWORD}).status_code == 404
    assert [(user.username, user.is_administrator) for user in User.objects.all()] == [("Ada", True)]
    assert setup_path() is None


def test_a_made_up_setup_link_does_not_work(client):
    assert client.get("/account/setup/abc:def:ghi/").status_code == 404


def test_the_administrator_can_let_someone_back_in_without_mail(administrator_client, client, player):
    link = administrator_client.post(URL, {"username": "ash"}).context["reset_link"]
    client.post(client.get(link).url, {"new_password": "another road entirely"})
    assert who(client) == "Ash"


def test_the_administrator_can_appoint_another(administrator_client, player_client):
    assert player_client.post(URL, {"username": "Ash", "appoint": ""}).status_code == 403
    administrator_client.post(URL, {"username": "Ash", "appoint": ""})
    assert player_client.get(URL).status_code == 200


def test_an_unknown_name_is_refused(administrator_client):
    assert errors(administrator_client.post(URL, {"username": "x"})) == {
        "username": "No account has that name."
    }


def test_an_administrator_can_be_removed_unless_they_are_the_last(make_user, client_for):
    first, second = (make_user(name, is_administrator=True) for name in ("Root", "Stem"))
    client = client_for(first)
    client.post(f"/account/administration/{second.pk}/dismiss/")
    assert (
        "only administrator" in client.post(f"/account/administration/{first.pk}/dismiss/", follow=True).text
    )
    assert list(User.objects.administrators()) == [first]


def test_the_host_has_a_command_that_lets_an_administrator_back_in(outsider, client, capsys):
    call_command("administrator", "otto")
    link = capsys.readouterr().out.split()[-1]
    client.post(client.get(link).url, {"new_password": "a longer walk home"})
    assert client.get("/account/administration/").status_code == 200
    with pytest.raises(BadInput, match="administrators are: Otto"):
        call_command("administrator", "nobody")
    with pytest.raises(BadInput, match="only administrator"):
        call_command("administrator", "otto", "--remove")
