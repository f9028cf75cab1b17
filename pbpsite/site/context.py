"""What every template knows."""

from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, Subquery
from django.http import HttpRequest

from battles.models import Wait
from pbpsite.accounts.models import User
from pbpsite.communities.models import Member
from pbpsite.notifications.models import Notice

MOST_COUNTED = 99


def site(request: HttpRequest) -> dict[str, Any]:
    """The header's figures are a callable, so that a page that does not show them pays nothing."""
    context = {"open_sign_up": settings.OPEN_SIGN_UP, "header": cache(lambda: _header(request.user.pk))}
    if reader := vars(request).get("reader"):
        context |= {"community": reader.community, "member": reader.member}
    return context


def _header(user_id: int | None) -> dict[str, Any]:
    """One query, since every page has a header."""
    if user_id is None:
        return {}
    unread = Notice.objects.unread().filter(user=user_id).values("user").annotate(n=Count("pk"))
    waiting = Wait.objects.on(user_id).values("member__user").annotate(n=Count("battle", distinct=True))
    figures: dict[str, Any] = dict(
        User.objects.values(
            unread=Subquery(unread.values("n")),
            waiting=Subquery(waiting.values("n")),
            is_gm=Exists(Member.objects.gms().filter(user=user_id)),
        ).get(pk=user_id)
    )
    if (figures["unread"] or 0) > MOST_COUNTED:
        figures["unread"] = f"{MOST_COUNTED}+"
    return figures
