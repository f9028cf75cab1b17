"""What a member needs on coming back: what they missed, what to copy, and where to go next."""

from datetime import timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.safestring import SafeString

from battles import history
from battles.access import Viewer
from battles.models import Battle, Kind, LogEntry, Wait
from battles.policy import posting
from battles.presenters import posts
from battles.presenters.visible_entries import visible
from battles.views.room.fragments import cached
from pbpsite.communities.models import Member

JUST_NOW = timedelta(seconds=20)
MOST_MISSED = 30
MOST_UNCOPIED = 5
IN_PERSON = (Kind.MOVE, Kind.PROXY, Kind.POWER, Kind.UNDO)


def news_for(viewer: Viewer) -> SafeString:
    """When it is their move it is folded, to leave the screen to the form, unless they have just played."""
    battle, member, now = viewer.battle, viewer.member, timezone.now()
    if member is None:
        return SafeString()
    seen = viewer.seen

    def context() -> dict[str, Any]:
        post = posts.latest_of(battle, member) if viewer.may_propose else []
        if post and post[-1].kind == Kind.START and viewer.state.over:
            post = []
        acted = [each for each in post if each.kind in IN_PERSON]
        just_played = bool(acted) and now - acted[-1].time < JUST_NOW and post[-1].time == battle.active_at
        last_seen = max([seen if seen is not None else -1, *(each.number for each in acted)])
        folded = viewer.is_awaited and not just_played
        shown = _own_post(viewer, member, post, acted) if post else {}
        follows = seen is not None or viewer.may_propose
        missed = _missed(viewer, last_seen, [] if folded else post) if follows else {}
        return {"battle": battle, "member": member, "folded": folded, **shown, **missed}

    recently = now - battle.active_at < JUST_NOW
    return cached(viewer, "catching_up", context, member.pk, seen, recently, battle.community.dialect)


def next_battle(viewer: Viewer) -> Battle | None:
    """The one that has waited longest on this member, once this one does not."""
    if viewer.member is None or viewer.is_awaited or not viewer.may_propose:
        return None
    elsewhere = Wait.objects.on(viewer.member.user_id).exclude(battle=viewer.battle)
    waits = elsewhere.filter(battle__withheld=False, battle__community__withheld=False)
    wait = waits.select_related("battle").defer("battle__state").order_by("since", "pk").first()
    return wait.battle if wait else None


def _own_post(viewer: Viewer, member: Member, post: list[LogEntry], acted: list[LogEntry]) -> dict[str, Any]:
    """Their latest post under the last thing that they did in it, and earlier ones that they never copied."""
    battle, entry = viewer.battle, acted[-1] if acted else post[0]
    earlier = battle.entries.filter(poster=member, post__lt=entry.post, copied=False, undone_by=None)
    by_post = earlier.values("post").annotate(end=Max("number")).order_by("-post")
    ends = [each["end"] for each in by_post[: MOST_UNCOPIED + 1]]
    uncopied = ends and battle.entries.to_read().filter(number__in=ends[:MOST_UNCOPIED]).order_by("number")
    return {
        "entry": entry,
        "last": post[-1],
        "grows": posting.grows(viewer.roster, viewer.state, entry),
        "gathers_npcs": posting.gathers_npcs(viewer.roster, viewer.state, entry),
        "texts": posts.texts(battle, post),
        "result": visible(post[post.index(entry) :], viewer.hidden),
        "dialect": battle.community.dialect,
        "uncopied": visible(uncopied, viewer.hidden),
        "more_uncopied": len(ends) > MOST_UNCOPIED,
    }


def _missed(viewer: Viewer, last_seen: int, shown: list[LogEntry]) -> dict[str, Any]:
    """Whoever must answer is shown at least the last move, however often they have looked."""
    battle = viewer.battle
    first = max(last_seen + 1, battle.head - MOST_MISSED + 1)
    missed = [each for each in history.to_read(battle, first, battle.head) if each not in shown]
    if missed or shown or not viewer.is_awaited:
        return {
            "missed": visible(missed, viewer.hidden),
            "is_new": True,
            "skipped": range(last_seen + 1, first),
        }
    moves = battle.entries.to_read().filter(number__lte=battle.head).exclude(kind=Kind.NOTE).newest_first()
    return {"missed": visible(moves[:1], viewer.hidden)}
