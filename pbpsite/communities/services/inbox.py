"""Reading notices."""

from collections.abc import Iterable

from pbpsite.communities.models import Notice


def mark_read(notices: Iterable[Notice]) -> None:
    if unread := [notice.pk for notice in notices if not notice.read]:
        Notice.objects.filter(pk__in=unread).update(read=True)
