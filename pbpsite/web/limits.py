"""Rate limits, counted in the database so that every server shares them."""

import hashlib
import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.http import HttpRequest

from pbpsite.web.services import tallies


class TooFast(Exception):
    """A limit was passed. If no view catches this, the visitor gets a 429 page with the message."""

    def __init__(self, what: str, wait: timedelta) -> None:
        minutes = math.ceil(wait / timedelta(minutes=1))
        super().__init__(f"Too many {what}. Try again in {minutes} minute{'' if minutes == 1 else 's'}.")
        self.wait = wait


@dataclass(frozen=True)
class RateLimit:
    """At most `times` in a period that starts with the first."""

    what: str  # a plural noun, for the refusal
    times: int
    per: timedelta

    def hit(self, who: object, now: datetime) -> None:
        """Count one more for `who`, and raise TooFast if that is too many."""
        self._enforce(*tallies.add_one(self._key(who), self.per, now))

    def check(self, who: object, now: datetime) -> None:
        """Raise TooFast if one more would be too many, without counting it."""
        self._enforce(*tallies.peek(self._key(who), self.per, now))

    def clear(self, who: object) -> None:
        tallies.clear(self._key(who))

    def _enforce(self, count: int, wait: timedelta) -> None:
        if count > self.times:
            raise TooFast(self.what, wait)

    def _key(self, who: object) -> str:
        # Hashed, because `who` may be a password typed into the name field.
        return hashlib.sha256(ascii((self.what, self.times, who)).encode()).hexdigest()


# Asking, withdrawing and asking again would otherwise fill an inbox or a log without end.
REQUESTS = RateLimit("requests to other members", times=120, per=timedelta(minutes=10))
# Odds are found by playing a move up to thousands of times.
ODDS = RateLimit("requests for odds", times=120, per=timedelta(minutes=1))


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
