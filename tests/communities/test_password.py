import pytest
from django.core.management import call_command
from django.utils import timezone

from pbpsite.accounts.management.commands import changepassword
from pbpsite.accounts.tokens import password_reset_link
from pbpsite.api import services as api_tokens
from pbpsite.commands import BadInput
from pbpsite.notifications.services.delivery import send_mail
from tests.communities.pages import errors, link_in, who
from tests.conftest import PASSWORD

NEW = "another road entirely"


def forget(client, email):
    response = client.post("/account/forgotten/", {"email": email}, HTTP_HOST="localhost")
    send_mail(timezone.now())
    return response


def test_changing_it_keeps_you_in_and_signs_other_devices_out(player, player_client, client_for):
    phone = client_for(player)
    player_client.post("/account/password/", {"password": PASSWORD, "new_password": NEW})
    assert player_client.get("/account/").status_code == 200
    assert phone.get("/account/").status_code == 302
    assert phone.login(username="Ash", password=NEW)


def test_changing_it_takes_the_old_one(player_client):
    response = player_client.post("/account/password/", {"password": "guess", "new_password": NEW})
    assert errors(response) == {"password": "That is not your password."}


def test_a_reset_link_works_once_and_ignores_the_host_header(client, subscriber, mailoutbox):
    forget(client, "Ash@Example.org")
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, {"new_password": NEW})
    assert who(client) == "Ash"
    assert "no longer works" in client.get(link).text


def test_an_unknown_or_unconfirmed_address_gets_the_same_answer_and_no_mail(client, make_user, mailoutbox):
    make_user("Rowan", email="rowan@example.org")
    assert forget(client, "rowan@example.org").url == forget(client, "nobody@example.org").url
    assert mailoutbox == []


def test_nobody_can_be_flooded_with_reset_links(client, subscriber, mailoutbox):
    for _ in range(6):
        response = forget(client, subscriber.email)
    assert "Too many e-mails" in errors(response)["__all__"]
    assert len(mailoutbox) == 5


@pytest.mark.parametrize("way", ["change", "reset"])
def test_a_new_password_revokes_api_tokens_and_says_so(way, player, rival, player_client):
    mine, theirs = (api_tokens.issue_token(member, "Bot", timezone.now()) for member in (player, rival))
    player.user.refresh_from_db()
    page = (
        "/account/password/" if way == "change" else player_client.get(password_reset_link(player.user)).url
    )
    reply = player_client.post(
        page, {"password": PASSWORD, "new_password": "a longer walk home"}, follow=True
    )
    assert "API tokens are revoked" in reply.text
    assert (api_tokens.token_holder(mine), api_tokens.token_holder(theirs)) == (None, rival)


def test_the_hosts_command_revokes_api_tokens_too(player, player_client, monkeypatch):
    token, typed = api_tokens.issue_token(player, "Bot", timezone.now()), iter([NEW, "a slip", NEW, NEW])
    monkeypatch.setattr(changepassword, "getpass", lambda prompt: next(typed))
    with pytest.raises(BadInput, match="differ"):
        call_command("changepassword", "ash")
    assert api_tokens.token_holder(token) == player
    call_command("changepassword", "ash")
    player.user.refresh_from_db()
    assert player.user.check_password(NEW)
    assert (api_tokens.token_holder(token), player_client.get("/account/").status_code) == (None, 302)
