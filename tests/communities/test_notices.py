from contextlib import suppress

from django.db import transaction

from pbpsite.notifications.models import Delivery, Notice
from pbpsite.notifications.services.notices import notify

URL = "/account/notices/"
ONE_UNREAD = 'Notices <span class="count">1</span>'


def test_a_notice_is_counted_until_it_is_read(player, player_client, rival_client):
    notify([player.user, player.user], "<b>Birch</b> attacks.", "/b/x")
    assert ONE_UNREAD in player_client.get("/account/").text
    assert "attacks" not in rival_client.get(URL).text
    page = player_client.get(URL).text
    assert "&lt;b&gt;Birch&lt;/b&gt; attacks." in page
    assert ONE_UNREAD not in page


def test_a_turn_that_is_rolled_back_tells_nobody(subscriber):
    with suppress(LookupError), transaction.atomic():
        notify([subscriber], "Your turn.", "/b/x")
        raise LookupError
    assert not Notice.objects.exists()
    assert not Delivery.objects.exists()


def test_opening_the_notices_clears_the_count_of_every_page(player, player_client):
    for number in range(51):
        notify([player.user], f"Turn {number}.", "/b/x")
    first = player_client.get(URL)
    assert not Notice.objects.unread().exists()
    second = player_client.get(URL + first.context["page"].next)
    assert [notice.text for notice in second.context["page"].items] == ["Turn 0."]
