"""Reading notices."""

from pbpsite.communities.models import Notice


def mark_read_up_to(notice: Notice) -> None:
    """With all of its reader's older ones, or those on later pages would count in the header for ever."""
    Notice.objects.unread().filter(user=notice.user_id, pk__lte=notice.pk).update(read=True)
