"""What every template knows."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from pbpsite.communities.models import Notice


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def unread_notices() -> int:
        return Notice.objects.unread().filter(user=request.user.pk).count() if request.user.pk else 0

    context = {
        "site_url": settings.SITE_URL,
        "open_sign_up": settings.OPEN_SIGN_UP,
        "unread_notices": unread_notices,
    }
    if reader := vars(request).get("reader"):
        context |= {"community": reader.community, "member": reader.member}
    return context
