import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from pbpsite.notifications import discord
from pbpsite.notifications.models import Delivery, Webhook
from pbpsite.notifications.services.delivery import send_announcements
from pbpsite.notifications.services.notices import announce
from tests.communities.pages import errors

URL = "/c/arena/settings/discord/"
TOKEN = "s3cret-T0ken_x"
HOOK = f"https://discord.com/api/webhooks/123/{TOKEN}"


class Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.posts.append(
            {"path": self.path, "agent": self.headers["User-Agent"], **json.loads(body or "{}")}
        )
        status, reply = self.server.replies.pop(0) if self.server.replies else (200, b"{}")
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        server.posts, server.replies = [], []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(discord, "API", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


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
    assert [post["path"] for post in channel.posts] == [path]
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
    assert post["agent"].startswith("pbpsite")


def test_a_long_post_is_cut_to_fit_and_keeps_its_link(connected, channel):
    announce(connected, "@" * 5000, "/b/x")
    send_announcements(timezone.now())
    assert len(channel.posts[0]["content"]) == 2000
    assert channel.posts[0]["content"].endswith("/b/x")


def test_on_429_the_whole_channel_waits_and_keeps_its_order(connected, channel):
    channel.replies = [(429, b'{"retry_after": 2.5}')]
    announce(connected, "One", "/")
    announce(connected, "Two", "/")
    now = timezone.now()
    send_announcements(now)
    send_announcements(now + timedelta(seconds=2.4))
    assert len(channel.posts) == 1
    send_announcements(now + timedelta(seconds=2.5))
    assert [post["content"][:3] for post in channel.posts] == ["One", "One", "Two"]


def test_after_404_the_webhook_is_not_used_and_the_owner_is_told(connected, channel, owner_client):
    channel.replies = [(404, b"{}")]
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
    channel.replies = [(status, b"<html>")]
    announce(connected, "One", "/")
    send_announcements(timezone.now())
    assert len(channel.posts) == 1
    assert Delivery.objects.get().attempts == 1
    assert "Could not send" in caplog.text
    assert TOKEN not in caplog.text


def test_disconnecting_drops_what_was_waiting(connected, owner_client):
    announce(connected, "One", "/")
    owner_client.post(URL, {"disconnect": ""})
    announce(connected, "Two", "/")
    assert not Delivery.objects.exists()
