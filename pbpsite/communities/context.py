"""What every template knows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from pbpsite.communities.models import Member, Notice


def site(request: HttpRequest) -> dict[str, Any]:
    """The counts are callables, so that a page that does not show them pays nothing."""
    context = {
        "site_url": settings.SITE_URL,
        "open_sign_up": settings.OPEN_SIGN_UP,
        "site_name": settings.SITE_NAME,
        "unread_notices": lambda: Notice.objects.unread().filter(user=request.user.pk).count(),
        "is_gm_anywhere": lambda: Member.objects.gms().filter(user=request.user.pk).exists(),
    }
    if reader := vars(request).get("reader"):
        context |= {"community": reader.community, "member": reader.member}
    return context
