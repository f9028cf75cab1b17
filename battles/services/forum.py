"""Keeping a battle and its forum thread in step: what a member has read, copied and posted."""

from datetime import datetime

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.models import Battle, Bookmark
from battles.policy import posting
from battles.services import lobby
from battles.services.log.ledger import writing
from pbpsite.communities.models import Community, Member
from pbpsite.posts.style import Style
from pbpsite.rules.problems import Refusal


def mark_seen(battle: Battle, member: Member) -> None:
    Bookmark.objects.bulk_create(
        [Bookmark(battle=battle, member=member, seen=battle.head)],
        update_conflicts=True,
        unique_fields=["battle", "member"],
        update_fields=["seen"],
    )


def mark_copied(battle: Battle, member: Member, number: int, now: datetime, *, earlier: bool = False) -> None:
    """`number` is the last entry in the text that was copied. With `earlier`, so were the posts before it."""
    theirs = battle.entries.filter(poster=member, copied=False)
    if not theirs.filter(number=number).exists():
        return  # a second press must not make every open room draw itself again
    with writing(battle, now) as ledger:
        post = battle.entries.get(number=number).post or 0
        theirs.filter(post__range=(0 if earlier else post, post), number__lte=number).update(copied=True)
        gained = theirs.filter(post=post)
        rest = gained.order_by("number").values_list("number", flat=True).first()
        gained.update(post=rest)
        ledger.battle.open_posts = posting.after_copying(ledger.battle, member.pk, post, rest)


def set_thread(battle: Battle, member: Member, url: str, now: datetime) -> None:
    lobby.require_runner(battle, member)
    with writing(battle, now) as ledger:
        ledger.battle.thread_url = url


def link_post(battle: Battle, member: Member, number: int, url: str, now: datetime) -> None:
    """Note where on the forum a turn was posted."""
    with writing(battle, now) as ledger:
        entries = battle.entries.filter(number=number)
        if not ledger.roster.is_referee(member):
            entries = entries.filter(author=member)
        if not entries.update(forum_url=url):
            raise PermissionDenied("Only the player who made a turn, or a GM, can link its post.")


@transaction.atomic
def set_style(community: Community, style: Style, dialect: str) -> None:
    if community.heading_withheld:
        raise Refusal("The site's administrator has withheld the heading, so the style cannot change.")
    community.post_style, community.dialect = msgspec.to_builtins(style), dialect
    community.save(update_fields=["post_style", "dialect"])
    community.battles.redraw()
