"""The running jobs, in real time, against the stand-in for Discord."""

from django.utils import timezone

from pbpsite.notifications.models import Delivery
from pbpsite.notifications.services import delivery
from pbpsite.notifications.services.notices import announce
from pbpsite.ops import jobs
from scripts.drills.servers import wait_until
from tests.discord_mock import HOOK, standing_in

JOB = "pbpsite.notifications.services.delivery.send_announcements"


def test_two_servers_post_each_turn_once_and_in_order_through_faults(
    transactional_db, owner_client, community, monkeypatch
):
    monkeypatch.setattr(delivery, "FIRST_RETRY", delivery.FIRST_RETRY / 200)
    owner_client.post("/c/arena/settings/discord/", {"url": HOOK})
    turns = [f"Turn {number}" for number in range(30)]
    for turn in turns:
        announce(community, turn, "/")
    with standing_in(monkeypatch) as channel:
        channel.replies = [(200, {}, {}), (502, b"", {}), (200, {}, {}), (429, b"", {"Retry-After": "2"})]
        began = timezone.now()
        with jobs.running([JOB], pause=0.05), jobs.running([JOB], pause=0.07):
            wait_until(lambda: not Delivery.objects.exists(), "the queue to empty")
    assert channel.shown[1:] == turns
    assert (timezone.now() - began).total_seconds() >= 2
