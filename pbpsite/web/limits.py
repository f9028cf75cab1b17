"""Rate limits, counted in the database so that every server shares them."""

import hashlib
import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.http import HttpRequest

from pbpsite.web.models import Tally

_RUNNING = "tally.resets_at > %(now)s AND tally.resets_at <= %(latest)s"
# One statement, so that simultaneous requests cannot both take the last turn. The ORM's upsert cannot add.
COUNT = f"""
    INSERT INTO communities_tally AS tally (key, count, resets_at) VALUES (%(key)s, 1, %(resets_at)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN {_RUNNING} THEN tally.count + 1 ELSE 1 END,
        resets_at = CASE WHEN {_RUNNING} THEN tally.resets_at ELSE excluded.resets_at END
    RETURNING count, resets_at
"""  # noqa: S608
PEEK = f"SELECT count + 1, resets_at FROM communities_tally AS tally WHERE key = %(key)s AND {_RUNNING}"  # noqa: S608
# Servers' clocks differ a little. A period that began further ahead than this was counted by a wrong clock.
DRIFT_SECONDS = 300


class TooFast(Exception):
    """A limit was passed. If no view catches this, the visitor gets a 429 page with the message."""

    def __init__(self, what: str, wait: timedelta) -> None:
        minutes = math.ceil(wait / timedelta(minutes=1))
        super().__init__(f"Too many {what}. Try again in {minutes} minute{'' if minutes == 1 else 's'}.")
        self.wait = wait


@dataclass(frozen=True)
class Limit:
    """At most `times` in a period that starts with the first."""

    what: str  # a plural noun, for the refusal
    times: int
    per: timedelta

    def hit(self, who: object, now: datetime) -> None:
        """Count one more for `who`, and raise TooFast if that is too many."""
        self._enforce(COUNT, who, now)

    def check(self, who: object, now: datetime) -> None:
        """Raise TooFast if one more would be too many, without counting it."""
        self._enforce(PEEK, who, now)

    def clear(self, who: object) -> None:
        Tally.objects.filter(key=self._key(who)).delete()

    def _enforce(self, query: str, who: object, now: datetime) -> None:
        second = int(now.timestamp())
        end = second + int(self.per.total_seconds())
        times = {"now": second, "resets_at": end, "latest": end + DRIFT_SECONDS}
        with connection.cursor() as cursor:
            cursor.execute(query, {"key": self._key(who), **times})
            rows = cursor.fetchall()
        for count, resets_at in rows:
            if count > self.times:
                raise TooFast(self.what, timedelta(seconds=resets_at - second))

    def _key(self, who: object) -> str:
        # Hashed, because `who` may be a password typed into the name field.
        return hashlib.sha256(ascii((self.what, self.times, who)).encode()).hexdigest()


# Asking, withdrawing and asking again would otherwise fill an inbox or a log without end.
REQUESTS = Limit("requests to other members", times=120, per=timedelta(minutes=10))
# Odds are found by playing a move up to thousands of times.
ODDS = Limit("requests for odds", times=120, per=timedelta(minutes=1))


def client_address(request: HttpRequest) -> str:
    """Who is asking, for limits on visitors. An IPv6 customer holds a whole /64, so that counts as one."""
    peer = request.META.get("REMOTE_ADDR", "")
    # A proxy appends the address that it saw; anything before that is the client's own claim.
    seen = request.headers.get("X-Forwarded-For", peer).rpartition(",")[2] if settings.BEHIND_PROXY else peer
    try:
        address = ipaddress.ip_address(seen.strip())
    except ValueError:
        return str(peer)
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)


def forget_expired(now: datetime) -> None:
    Tally.objects.filter(resets_at__lte=now.timestamp()).delete()
