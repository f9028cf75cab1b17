from datetime import UTC, datetime, timedelta

import pytest

from pbpsite.web.limits import RateLimit, TooFast, client_address

NOON = datetime(2040, 1, 1, 12, tzinfo=UTC)
ROLLS = RateLimit("rolls", times=2, per=timedelta(minutes=5))


def test_a_limit_is_each_persons_own_and_lifts_when_its_period_ends(db):
    for start in (NOON, NOON + timedelta(minutes=5)):
        ROLLS.hit("Ash", start)
        ROLLS.hit("Ash", start + timedelta(minutes=3))
        ROLLS.hit("Birch", start)
        with pytest.raises(TooFast, match=r"Too many rolls\. Try again in 1 minute\."):
            ROLLS.hit("Ash", start + timedelta(seconds=299))


@pytest.mark.parametrize(
    ("behind_proxy", "forwarded", "expected"),
    [
        (False, "192.0.2.7", "127.0.0.1"),
        (True, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (True, "unknown", "127.0.0.1"),
        (True, "2001:db8::1:2", "2001:db8::/64"),
        (True, "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
def test_only_a_configured_proxy_is_believed(rf, settings, behind_proxy, forwarded, expected):
    settings.BEHIND_PROXY = behind_proxy
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == expected
