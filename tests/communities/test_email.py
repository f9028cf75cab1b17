from django.test import Client
from django.utils import timezone

from pbpsite.notifications.services.delivery import send_mail
from pbpsite.notifications.services.notices import notify
from tests.communities.pages import errors, link_in
from tests.conftest import PASSWORD


def save(client, email, password=PASSWORD):
    response = client.post("/account/email/", {"email": email, "wants_email": "on", "password": password})
    send_mail(timezone.now())
    return response


def tell(user, text="Your turn."):
    user.refresh_from_db()
    notify([user], text, "/b/x")
    send_mail(timezone.now())


def test_notices_are_mailed_only_once_the_address_is_confirmed(player, player_client, mailoutbox):
    save(player_client, "ash@example.org")
    link = link_in(mailoutbox.pop())
    player_client.get(link)
    tell(player.user)
    assert mailoutbox == []
    player_client.post(link)
    tell(player.user)
    [message] = mailoutbox
    assert (message.to, message.subject) == (["ash@example.org"], "[pbpsite] Your turn.")
    assert link_in(message) == "/b/x"


def test_a_link_sent_to_one_address_does_not_confirm_another(player_client, mailoutbox):
    save(player_client, "ash@example.org")
    save(player_client, "someone.else@example.org")
    assert player_client.post(link_in(mailoutbox[0])).status_code == 404


def test_only_a_change_of_address_takes_the_password(subscriber, player_client):
    assert "Type your password" in errors(save(player_client, "new@example.org", ""))["password"]
    assert save(player_client, subscriber.email, "").status_code == 302


def test_one_click_in_a_mail_program_unsubscribes(subscriber, mailoutbox):
    tell(subscriber)
    link = mailoutbox.pop().extra_headers["List-Unsubscribe"].strip("<>")
    notify([subscriber], "Already queued.", "/b/x")
    assert "E-mails stopped" in Client(enforce_csrf_checks=True).post(link).text
    tell(subscriber)
    assert mailoutbox == []


def test_an_unsubscribe_link_does_nothing_else(client, subscriber, mailoutbox):
    tell(subscriber)
    link = mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    assert client.post(link.replace("unsubscribe", "confirm")).status_code == 404


def test_a_notices_text_stays_text_in_the_mail(subscriber, mailoutbox):
    tell(subscriber, "<Ash> & co\r\nBcc: x@example.org")
    message = mailoutbox[0].message()
    assert message["Bcc"] is None
    assert mailoutbox[0].body.startswith("<Ash> & co")


def test_the_old_address_stands_until_the_new_one_is_confirmed_and_is_told(
    subscriber, player_client, mailoutbox
):
    save(player_client, "new@example.org")
    warning, confirmation = mailoutbox
    assert (warning.to, confirmation.to) == (["ash@example.org"], ["new@example.org"])
    assert "replace or remove this address" in warning.body
    Client().post("/account/forgotten/", {"email": "ash@example.org"})
    tell(subscriber)
    assert [message.to for message in mailoutbox[2:]] == [["ash@example.org"]] * 2
    player_client.post(link_in(confirmation))
    tell(subscriber)
    assert mailoutbox[-1].to == ["new@example.org"]


def test_an_address_is_told_that_it_was_removed(subscriber, player_client, mailoutbox):
    player_client.post("/account/email/", {"email": "", "password": PASSWORD})
    send_mail(timezone.now())
    assert [message.to for message in mailoutbox] == [["ash@example.org"]]


def test_a_new_password_cancels_a_waiting_address(subscriber, player_client, mailoutbox):
    save(player_client, "thief@example.org")
    player_client.post("/account/password/", {"password": PASSWORD, "new_password": "a longer walk home"})
    assert Client().post(link_in(mailoutbox[-1])).status_code == 404
