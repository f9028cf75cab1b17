"""What every template knows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from pbpsite.communities.models import Member
from pbpsite.notifications.models import Notice
from pbpsite.web.prepared import Prepared, Slot

MOST_COUNTED = 99
UNREAD = Prepared(
    lambda: Notice.objects.unread().filter(user=Slot("user")).values_list("pk")[: MOST_COUNTED + 1]
)
GM_ROLE = Prepared(lambda: Member.objects.gms().filter(user=Slot("user")).values_list("pk")[:1])


def site(request: HttpRequest) -> dict[str, Any]:
    """What needs a query is a callable, so that a page that does not show it pays nothing."""

    def unread_notices() -> int | str:
        count = len(UNREAD.all(user=request.user.pk or 0))
        return count if count <= MOST_COUNTED else f"{MOST_COUNTED}+"

    context = {
        "open_sign_up": settings.OPEN_SIGN_UP,
        "unread_notices": unread_notices,
        "is_gm_anywhere": lambda: bool(GM_ROLE.all(user=request.user.pk or 0)),
    }
    if reader := vars(request).get("reader"):
        context |= {"community": reader.community, "member": reader.member}
    return context
