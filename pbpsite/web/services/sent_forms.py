"""Remembering the forms that have been sent, for `forms/once.py`."""

from datetime import datetime, timedelta

from pbpsite.web.models import SentForm

REMEMBERED_FOR = timedelta(days=7)


def note(key: str, sender: str, now: datetime) -> tuple[SentForm, bool]:
    """The form's first sending, and whether that is this one."""
    return SentForm.objects.get_or_create(key=key, defaults={"sender": sender, "sent_at": now})


def keep_reply(key: str, reply: str) -> None:
    SentForm.objects.filter(key=key).update(reply=reply)


def forget(key: str) -> None:
    SentForm.objects.filter(key=key).delete()


def forget_old(now: datetime) -> None:
    SentForm.objects.filter(sent_at__lt=now - REMEMBERED_FOR).delete()
