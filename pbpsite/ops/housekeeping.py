"""Clearing out rows that have had their day."""

from datetime import datetime, timedelta
from functools import lru_cache

from django.contrib.sessions.models import Session

from pbpsite.notifications.models import Notice
from pbpsite.web import limits
from pbpsite.web.forms import once

NOTICE_LIFETIME = timedelta(days=180)


def tidy(now: datetime) -> None:
    _tidy_up_to(now.replace(minute=0, second=0, microsecond=0))


@lru_cache(maxsize=1)  # so the work is done once an hour, however often the job is called
def _tidy_up_to(hour: datetime) -> None:
    limits.forget_expired(hour)
    once.forget_old(hour)
    Session.objects.filter(expire_date__lt=hour).delete()
    Notice.objects.filter(created_at__lt=hour - NOTICE_LIFETIME).delete()
