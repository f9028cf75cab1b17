import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from time import sleep

import pytest
from django.db import connection
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from pbpsite.communities import services as communities
from pbpsite.web.forms import once
from pbpsite.web.models import SentForm
from pbpsite.web.services import sent_forms
from tests.conftest import PASSWORD
from tests.forms.sending import opened, send
from tests.promises.test_access import patterns

MEMBERS, INVITE = "/c/arena/members/", reverse("communities:invite", args=["arena"])


def send_and_lose_the_reply(client, address, form, changes=()):
    cookies = deepcopy(client.cookies)
    response = send(client, address, form, changes)
    client.cookies = cookies
    return response


def test_a_resent_form_is_done_once_and_gets_the_first_reply(gm_client, community):
    form = opened(gm_client, MEMBERS, "lifetime")
    first = send_and_lose_the_reply(gm_client, INVITE, form)
    second = send(gm_client, INVITE, form)
    assert community.invitations.count() == 1
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert gm_client.get(MEMBERS).text.count("The link is ready") == 1


def test_the_same_values_from_a_fresh_page_are_a_new_request(gm_client, community):
    for _ in range(2):
        send(gm_client, INVITE, opened(gm_client, MEMBERS, "lifetime"))
    assert community.invitations.count() == 2


def test_an_old_page_sent_again_after_other_things_says_that_nothing_was_done(gm_client, community):
    form = opened(gm_client, MEMBERS, "lifetime")
    for lifetime in ("7", "1", "7"):
        gm_client.get(MEMBERS)
        send(gm_client, INVITE, form, {"lifetime": lifetime})
    page = gm_client.get(MEMBERS).text
    assert community.invitations.count() == 2
    assert once.ALREADY_SENT in page
    assert "The link is ready" not in page


def test_a_resent_sign_up_signs_in_and_is_not_told_that_its_name_is_taken(db):
    client, address = Client(enforce_csrf_checks=True), reverse("accounts:sign_up")
    form = opened(client, address)
    typed = {
        name: PASSWORD if "password" in name else "Wren"
        for name, _ in form.pairs
        if re.search("name|password", name)
    }
    assert send_and_lose_the_reply(client, address, form, typed).status_code == 302
    assert send(client, address, form, typed).status_code == 302
    assert client.get("/account/").status_code == 200


def test_a_resent_request_for_a_token_shows_the_same_one_which_the_database_does_not_hold(
    player, player_client
):
    address = reverse("api:tokens", args=["arena"])
    form = opened(player_client, address)
    first, second = (send(player_client, address, form, {"name": "Lantern bot"}) for _ in range(2))
    assert first.text == second.text
    assert player.api_tokens.count() == 1
    assert "Lantern" not in SentForm.objects.get().reply


def test_a_form_that_failed_can_be_sent_again(gm_client, community, monkeypatch):
    form = opened(gm_client, MEMBERS, "lifetime")
    monkeypatch.setattr(communities, "invite", None)
    with pytest.raises(TypeError):
        send(gm_client, INVITE, form)
    monkeypatch.undo()
    send(gm_client, INVITE, form)
    assert community.invitations.count() == 1


def test_a_form_whose_server_died_is_not_done_again(gm_client, community):
    form = opened(gm_client, MEMBERS, "lifetime")
    send(gm_client, INVITE, form)
    SentForm.objects.update(reply="", sent_at=timezone.now() - timedelta(minutes=1))
    assert send(gm_client, INVITE, form).status_code == 409
    assert community.invitations.count() == 1


def test_a_second_tap_waits_for_the_first(transactional_db, gm_client, community, monkeypatch):
    form, invite = opened(gm_client, MEMBERS, "lifetime"), communities.invite
    monkeypatch.setattr(communities, "invite", lambda *args: sleep(0.2) or invite(*args))

    def tap(client):
        try:
            return send(client, INVITE, form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(tap, [deepcopy(gm_client), deepcopy(gm_client)])) == [302, 302]
    assert community.invitations.count() == 1


def test_old_forms_are_forgotten(gm_client):
    send(gm_client, INVITE, opened(gm_client, MEMBERS, "lifetime"))
    sent_forms.forget_old(timezone.now() + timedelta(days=6))
    assert SentForm.objects.exists()
    sent_forms.forget_old(timezone.now() + timedelta(days=8))
    assert not SentForm.objects.exists()


def test_every_form_that_posts_carries_the_token_that_tells_its_sendings_apart(settings):
    forms = [
        (path.name, form)
        for path in (settings.ASSETS_DIR / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.DOTALL)
    ]
    assert len(forms) > 50
    assert [name for name, form in forms if not re.search(r"csrf_token|parts/ticket\.html", form)] == []


def test_only_views_with_a_key_of_their_own_or_nothing_to_change_are_left_out():
    views = {each.callback for each in patterns(get_resolver())}
    left_out = {
        view.__name__
        for view in views
        if (hasattr(view, "safe_to_repeat") or hasattr(view, "csrf_exempt"))
        and ".api." not in view.__module__
    }
    keyed, same_twice = {"act", "roller"}, {"unsubscribe", "copied"}
    previews = {"refresh", "practice", "verify_file", "check_a_post", "of_lobby", "of_encounter"}
    bench = {"front", "odds", "fight"}
    assert left_out <= keyed | same_twice | previews | bench
