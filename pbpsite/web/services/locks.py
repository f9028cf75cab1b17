"""Locks that every server shares, and that outlast a transaction."""

from datetime import datetime, timedelta
from hashlib import sha256

from django.db import IntegrityError, transaction

from pbpsite.web.models import Lock

LONGEST_HELD = timedelta(seconds=14)  # after which its holder is taken to have died


def take(name: str, now: datetime) -> bool:
    try:
        with transaction.atomic():
            Lock.objects.create(key=_key(name), taken_at=now)
    except IntegrityError:
        lately = (now - LONGEST_HELD, now + LONGEST_HELD)  # a later one was taken by a wrong clock
        return bool(Lock.objects.filter(key=_key(name)).exclude(taken_at__range=lately).update(taken_at=now))
    return True


def release(name: str) -> None:
    Lock.objects.filter(key=_key(name)).delete()


def _key(name: str) -> str:
    return sha256(ascii(name).encode()).hexdigest()
