"""Telling GMs that something waits, and its author what they decided."""

from characters.models.review import Reviewed, ReviewStatus
from pbpsite.communities.models import Member
from pbpsite.notifications.models import Notice
from pbpsite.notifications.services.notices import notify


def ask_gms(author: Member, text: str, url: str) -> None:
    notify((gm.user for gm in author.community.members.gms().exclude(pk=author.pk).named()), text, url)


def tell(member: Member, gm: Member, text: str, url: str) -> None:
    if member.is_active and member.pk != gm.pk:
        notify([member.user], text, url)


def tell_decision(work: Reviewed, gm: Member, subject: str, url: str) -> None:
    """The GMs' own notices of it no longer count as unread."""
    gms = gm.community.members.gms().values("user")
    Notice.objects.unread().filter(user__in=gms, url=work.get_absolute_url()).update(read=True)
    verb = "approved" if work.status == ReviewStatus.APPROVED else "returned"
    tell(work.author, gm, f"{gm.name} {verb} {subject}{': ' + work.comment if work.comment else '.'}", url)


def forget(author: Member, url: str) -> None:
    """Drop the notices about something that is gone, as they would lead nowhere."""
    notified = [author.user_id, *author.community.members.gms().values_list("user", flat=True)]
    Notice.objects.filter(user__in=notified, url__startswith=url).delete()
