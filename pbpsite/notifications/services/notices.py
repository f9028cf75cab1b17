"""Telling people things. These only insert rows, so they stand or fall with the caller's transaction."""

from collections.abc import Iterable
from typing import Protocol

from django.conf import settings

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Member
from pbpsite.notifications.models import Delivery, Notice, Webhook
from pbpsite.web.text import clipped

TEXT_LENGTH = 1500  # with its link, this fits one Discord message


def notify(users: Iterable[User], text: str, url: str) -> None:
    """Leave each user a notice, and queue an e-mail for those who asked. `url` is a path on this site."""
    readers = [user for user in dict.fromkeys(users) if user.is_active]
    text = clipped(text, TEXT_LENGTH)
    Notice.objects.bulk_create(Notice(user=user, text=text, url=url) for user in readers)
    if settings.EMAIL_ENABLED:
        Delivery.objects.bulk_create(
            Delivery(kind=Delivery.Kind.NOTICE, user=user, text=text, url=url)
            for user in readers
            if user.gets_email
        )


class Topic(Protocol):
    def get_absolute_url(self) -> str: ...


def tell_about(topic: Topic, members: Iterable[Member], news: str) -> None:
    """Under the name of a battle or the like, and leading to it. Those who have left are not told."""
    notify((each.user for each in members if each.is_active), f"{topic}: {news}", topic.get_absolute_url())


def outdate(user_id: int, ending: str, url: str) -> None:
    """What a notice asked for has been done, so it no longer counts as unread."""
    Notice.objects.unread().filter(user=user_id, url=url, text__endswith=ending).update(read=True)


def outdate_all(users: Iterable[User], opening: str, url: str) -> None:
    """Before a new notice of one kind, so that a run of them counts as one unread."""
    Notice.objects.unread().filter(user__in=users, url=url, text__startswith=opening).update(read=True)


def set_withheld_by_gm(url: str, withheld: bool) -> None:
    """For every notice that leads there. What has not yet left by e-mail never does."""
    Notice.objects.filter(url=url).update(withheld_by_gm=withheld)
    if withheld:
        Delivery.objects.filter(url=url).delete()


def announce(community: Community, text: str, url: str) -> None:
    """Queue plain text for the community's Discord channel, if it has one."""
    if Webhook.objects.filter(pk=community.pk, gone=False).exists():
        Delivery.objects.create(
            kind=Delivery.Kind.ANNOUNCEMENT, webhook_id=community.pk, text=clipped(text, TEXT_LENGTH), url=url
        )


def mark_read_up_to(notice: Notice) -> None:
    """With all of its reader's older ones, or those on later pages would count in the header for ever."""
    Notice.objects.unread().filter(user=notice.user_id, pk__lte=notice.pk).update(read=True)


def queue_mail(user: User, kind: Delivery.Kind, text: str = "") -> None:
    """One of the site's own e-mails, which go whether or not they asked for notices."""
    Delivery.objects.create(kind=kind, user=user, text=text)


def forget(user: User) -> None:
    user.notices.all().delete()
    user.deliveries.all().delete()
