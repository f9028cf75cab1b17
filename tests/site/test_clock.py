"""A clock that jumps a year ahead for a moment leaves nothing lost or stuck."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from pbpsite.notifications.models import Notice
from pbpsite.notifications.services.notices import notify
from pbpsite.ops.services import housekeeping
from pbpsite.web.limits import RateLimit, TooFast

YEAR = timedelta(days=365)


@pytest.fixture
def tidy(monkeypatch):
    monkeypatch.setattr(housekeeping, "PAUSE_SECONDS", 0)
    return housekeeping.Housekeeper()


@pytest.mark.parametrize(("days", "kept"), [(179, True), (181, False)])
def test_notices_are_kept_for_180_days(player, tidy, days, kept):
    notify([player.user], "Your turn.", "/b/x")
    for _ in range(2):
        tidy(timezone.now() + timedelta(days=days))
    assert Notice.objects.exists() == kept


@pytest.mark.parametrize("years", [(0, 1, 0), (1, 0, 0)])
def test_one_wild_reading_deletes_no_sign_in_or_notice(player, player_client, tidy, years):
    notify([player.user], "Your turn.", "/b/x")
    for ahead in years:
        tidy(timezone.now() + ahead * YEAR)
    assert Notice.objects.exists()
    assert Session.objects.exists()


def test_a_visit_during_the_jump_does_not_sign_out(player_client, monkeypatch):
    later = timezone.now() + YEAR
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        assert player_client.get("/account/").status_code == 302
    assert player_client.get("/account/").status_code == 200


def test_a_limit_counted_during_the_jump_starts_afresh(db):
    limit, now = RateLimit("tries", times=1, per=timedelta(minutes=1)), timezone.now()
    limit.hit("Ash", now + YEAR)
    limit.hit("Ash", now)
    with pytest.raises(TooFast, match="1 minute"):
        limit.hit("Ash", now)
