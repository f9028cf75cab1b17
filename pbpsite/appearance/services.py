"""Storing pictures, and changing how a community looks."""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.dispatch import Signal

from pbpsite.appearance.models import Picture
from pbpsite.appearance.uploads import Encoded
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit

UPLOADS = RateLimit("uploads", times=120, per=timedelta(hours=1))

# A new picture, False to remove the old one, or None to leave it: what Django's file fields give.
Change = Encoded | Literal[False] | None

appearance_changed = Signal()  # with `community`


def count_upload(member: Member, now: datetime) -> None:
    UPLOADS.hit(member.user_id, now)


def replace_picture(community: Community, old: str, change: Change) -> str:
    """The id to hold from now on. Call it with the holder locked."""
    if change is None:
        return old
    community.pictures.filter(pk=old).delete()
    return Picture.objects.create(community=community, **change._asdict()).pk if change else ""


@transaction.atomic
def restyle(community: Community, *, logo: Change = None, banner: Change = None, **fields: str) -> None:
    community.lock()
    community.refresh_from_db()
    if community.withheld:
        raise Refusal("The site's administrator has withheld this community, so its look cannot be changed.")
    communities.change(
        community,
        logo=replace_picture(community, community.logo, logo),
        banner=replace_picture(community, community.banner, banner),
        **fields,
    )
    appearance_changed.send(Community, community=community)
