"""What every template knows."""

from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest

from battles.models import Wait
from battles.models.clock import Hold
from pbpsite.communities.models import Role, Standing

MOST_COUNTED = 99
# `Notice.objects.unread()`, `Wait.objects.on()` and `Member.objects.gms()`, to which test_header.py holds it.
# Every page has a header, and through the ORM it takes ten times as long: a fifth of a room's time.
HEADER = """
    SELECT
        (SELECT COUNT(*) FROM (SELECT 1 FROM communities_notice notice
            WHERE user_id = %(user)s AND NOT notice.read LIMIT %(most)s + 1) unread),
        (SELECT COUNT(DISTINCT wait.battle_id)
            FROM communities_member member JOIN battles_wait wait ON wait.member_id = member.id
            WHERE member.user_id = %(user)s AND member.standing = %(active)s
                AND wait.hold <> %(pause)s AND wait.kind <> %(vacant)s),
        EXISTS (SELECT 1 FROM communities_member
            WHERE user_id = %(user)s AND standing = %(active)s AND role IN (%(gm)s, %(owner)s))
"""


def site(request: HttpRequest) -> dict[str, Any]:
    """The header's figures are a callable, so that a page that does not show them pays nothing."""
    context = {"open_sign_up": settings.OPEN_SIGN_UP, "header": cache(lambda: _header(request.user.pk))}
    if reader := vars(request).get("reader"):
        context |= {"community": reader.community, "member": reader.member}
    return context


def _header(user_id: int | None) -> dict[str, Any]:
    if user_id is None:
        return {}
    values: dict[str, int | str] = {
        "user": user_id,
        "most": MOST_COUNTED,
        "active": Standing.ACTIVE.value,
        "pause": Hold.PAUSE.value,
        "vacant": Wait.For.VACANT.value,
        "gm": Role.GM.value,
        "owner": Role.OWNER.value,
    }
    with connection.cursor() as cursor:
        cursor.execute(HEADER, values)
        unread, waiting, is_gm = cursor.fetchone()
    return {
        "unread": f"{MOST_COUNTED}+" if unread > MOST_COUNTED else unread,
        "waiting": waiting,
        "is_gm": is_gm,
    }
