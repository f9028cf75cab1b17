"""Clearing out rows that have had their day."""

import time
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session

from pbpsite.notifications.models import Notice
from pbpsite.web.services import sent_forms, tallies

NOTICE_LIFETIME = timedelta(days=180)
PAUSE_SECONDS = 1800


class Housekeeper:
    """Goes by the earlier of two readings of the clock, so that one wild reading deletes nothing."""

    def __init__(self) -> None:
        self.last_reading: datetime | None = None
        self.next_round = time.monotonic()

    def __call__(self, now: datetime) -> None:
        if time.monotonic() >= self.next_round:
            if self.last_reading:
                _delete_what_ended_before(min(now, self.last_reading))
            self.last_reading, self.next_round = now, time.monotonic() + PAUSE_SECONDS


tidy = Housekeeper()


def _delete_what_ended_before(moment: datetime) -> None:
    tallies.forget_expired(moment)
    sent_forms.forget_old(moment)
    Session.objects.filter(expire_date__lt=moment).delete()
    Notice.objects.filter(created_at__lt=moment - NOTICE_LIFETIME).delete()
