from datetime import timedelta

import pytest
from django.utils import timezone

from pbpsite.notifications import discord
from pbpsite.notifications.models import Delivery, Webhook
from pbpsite.notifications.services.delivery import send_announcements
from pbpsite.notifications.services.notices import announce
from tests.communities.pages import errors
from tests.discord_mock import HOOK, TOKEN, standing_in

URL = "/c/arena/settings/discord/"


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    with standing_in(monkeypatch) as server:
        yield server


@pytest.fixture
def connected(community):
    Webhook.objects.create(community=community, address=discord.read_address(HOOK))
    return community


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (f" {HOOK}/ ", f"/123/{TOKEN}?wait=true"),
        (f"https://canary.discordapp.com/api/v10/webhooks/123/{TOKEN}", f"/123/{TOKEN}?wait=true"),
        (f"{HOOK}?wait=false&thread_id=77", f"/123/{TOKEN}?wait=true&thread_id=77"),
    ],
)
def test_connecting_sends_a_greeting_and_never_shows_the_address(owner_client, channel, typed, path):
    page = owner_client.post(URL, {"url": typed}, follow=True)
    send_announcements(timezone.now())
    assert [post["path"] for post in channel.posts] == [f"/api/v10/webhooks{path}"]
    assert TOKEN not in page.text


@pytest.mark.parametrize(
    "url",
    [
        HOOK.replace("https", "http"),
        HOOK.replace("discord.com", "discord.com.example.org"),
        HOOK.replace("discord.com", "discord.com@example.org"),
        HOOK.replace("discord.com", "discord.com:8443"),
        f"{HOOK}/../../users",
        f"{HOOK}?thread_id=general",
    ],
)
def test_only_discords_own_webhooks_are_accepted(owner_client, url):
    response = owner_client.post(URL, {"url": url})
    assert "not a Discord webhook" in errors(response)["url"]
    assert TOKEN not in response.text


def test_a_post_mentions_nobody_and_formats_nothing(connected, channel):
    announce(connected, "@everyone *hit*", "/b/x")
    send_announcements(timezone.now())
    [post] = channel.posts
    assert post["allowed_mentions"] == {"parse": []}
    assert post["content"].replace("\u2060", "") == "(at)everyone \u2217hit\u2217\nhttp://testserver/b/x"


def test_a_long_post_is_cut_to_fit_and_keeps_its_link(connected, channel):
    announce(connected, "@" * 5000, "/b/x")
    send_announcements(timezone.now())
    assert len(channel.posts[0]["content"]) == 2000
    assert channel.posts[0]["content"].endswith("/b/x")


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((429, {"retry_after": 2.5}, {"Retry-After": "3"}), 2.5),
        ((429, b"<html>", {"Retry-After": "7"}), 7),
        ((502, b"<html>", {}), 60),
        ((200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}), 1.5),
    ],
)
def test_the_whole_channel_waits_when_it_must_and_keeps_its_order(connected, channel, reply, seconds):
    channel.replies = [reply]
    announce(connected, "One", "/")
    announce(connected, "Two", "/")
    now = timezone.now()
    send_announcements(now)
    send_announcements(now + timedelta(seconds=seconds - 0.1))
    assert len(channel.posts) == 1
    send_announcements(now + timedelta(seconds=seconds))
    assert channel.shown == ["One", "Two"]


def test_after_404_the_webhook_is_not_used_and_the_owner_is_told(connected, channel, owner_client):
    channel.replies = [(404, b"{}", {})]
    for _ in range(2):
        announce(connected, "One", "/")
        announce(connected, "Two", "/")
        send_announcements(timezone.now())
    assert len(channel.posts) == 1
    assert "no longer knows this webhook" in owner_client.get(URL).text


@pytest.mark.parametrize("status", [302, 307, 429, 500])
def test_a_failure_is_kept_for_later_with_no_redirect_and_no_address_logged(
    connected, channel, caplog, status
):
    channel.replies = [(status, b"<html>", {"Location": "/elsewhere"})]
    announce(connected, "One", "/")
    send_announcements(timezone.now())
    assert len(channel.posts) == 1
    assert Delivery.objects.get().attempts == 1
    assert "Could not send" in caplog.text
    assert TOKEN not in caplog.text


def test_a_refused_post_is_not_repeated_and_the_owner_sees_why_until_one_arrives(
    connected, channel, owner_client
):
    channel.is_forum = True
    announce(connected, "One", "/")
    send_announcements(timezone.now())
    page = owner_client.get(URL).text
    assert "A forum channel needs a thread_id" in page
    assert "Connected" not in page
    channel.is_forum = False
    announce(connected, "Two", "/")
    send_announcements(timezone.now() + timedelta(hours=1))
    assert channel.shown == ["Two"]
    assert "Connected" in owner_client.get(URL).text


def test_a_post_queued_while_the_clock_was_a_year_ahead_still_goes(connected, channel):
    announce(connected, "One", "/")
    Delivery.objects.update(due_at=timezone.now() + timedelta(days=365))
    send_announcements(timezone.now())
    assert channel.shown == ["One"]


def test_disconnecting_drops_what_was_waiting(connected, owner_client):
    announce(connected, "One", "/")
    owner_client.post(URL, {"disconnect": ""})
    announce(connected, "Two", "/")
    assert not Delivery.objects.exists()
