"""Telling people things. These only insert rows, so they stand or fall with the caller's transaction."""

from collections.abc import Iterable

from django.conf import settings

from pbpsite.communities.models import Community, Delivery, Notice, User, Webhook

TEXT_LENGTH = 1500  # with its link, this fits one Discord message


def notify(users: Iterable[User], text: str, url: str) -> None:
    """Leave each user a notice, and queue an e-mail for those who asked. `url` is a path on this site."""
    readers = [user for user in dict.fromkeys(users) if user.is_active]
    text = _shorten(text)
    Notice.objects.bulk_create(Notice(user=user, text=text, url=url) for user in readers)
    if settings.EMAIL_ENABLED:
        Delivery.objects.bulk_create(
            Delivery(kind=Delivery.Kind.NOTICE, user=user, text=text, url=url)
            for user in readers
            if user.gets_email
        )


def outdate(user_id: int, text: str, url: str) -> None:
    """What a notice asked for has been done, so it no longer counts as unread."""
    Notice.objects.unread().filter(user=user_id, text=_shorten(text), url=url).update(read=True)


def announce(community: Community, text: str, url: str) -> None:
    """Queue plain text for the community's Discord channel, if it has one."""
    if Webhook.objects.filter(pk=community.pk, gone=False).exists():
        Delivery.objects.create(
            kind=Delivery.Kind.ANNOUNCEMENT, webhook_id=community.pk, text=_shorten(text), url=url
        )


def _shorten(text: str) -> str:
    return text if len(text) <= TEXT_LENGTH else f"{text[: TEXT_LENGTH - 1]}…"
