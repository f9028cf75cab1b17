"""Counts that start again when their period ends."""

from datetime import datetime, timedelta

from django.db import connection

from pbpsite.web.models import Tally

_RUNNING = "tally.resets_at > %(now)s AND tally.resets_at <= %(latest)s"
# One statement, so that simultaneous requests cannot both take the last turn. The ORM's upsert cannot add.
_COUNT = f"""
    INSERT INTO communities_tally AS tally (key, count, resets_at) VALUES (%(key)s, 1, %(resets_at)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN {_RUNNING} THEN tally.count + 1 ELSE 1 END,
        resets_at = CASE WHEN {_RUNNING} THEN tally.resets_at ELSE excluded.resets_at END
    RETURNING count, resets_at
"""  # noqa: S608
_PEEK = f"SELECT count + 1, resets_at FROM communities_tally AS tally WHERE key = %(key)s AND {_RUNNING}"  # noqa: S608
# Servers' clocks differ a little. A period that began further ahead than this was counted by a wrong clock.
DRIFT_SECONDS = 300


def add_one(key: str, period: timedelta, now: datetime) -> tuple[int, timedelta]:
    """The new count, and how long its period has left."""
    return _run(_COUNT, key, period, now)


def peek(key: str, period: timedelta, now: datetime) -> tuple[int, timedelta]:
    """What one more would make of a running count. Zero if none is running."""
    return _run(_PEEK, key, period, now)


def clear(key: str) -> None:
    Tally.objects.filter(key=key).delete()


def forget_expired(now: datetime) -> None:
    Tally.objects.filter(resets_at__lte=now.timestamp()).delete()


def _run(query: str, key: str, period: timedelta, now: datetime) -> tuple[int, timedelta]:
    second = int(now.timestamp())
    end = second + int(period.total_seconds())
    with connection.cursor() as cursor:
        cursor.execute(query, {"key": key, "now": second, "resets_at": end, "latest": end + DRIFT_SECONDS})
        [(count, resets_at)] = cursor.fetchall() or [(0, second)]
    return count, timedelta(seconds=resets_at - second)
