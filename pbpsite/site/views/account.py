"""An account's overview and its download, which span the apps."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbpsite.accounts.access import signed_in
from pbpsite.site import personal_data
from pbpsite.web.downloads import long_download
from pbpsite.web.limits import RateLimit

DOWNLOADS = RateLimit("downloads of your data", times=20, per=timedelta(hours=1))


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    memberships = signed_in(request).memberships.active().select_related("community")
    context = {
        "memberships": memberships.order_by("community__name"),
        "email_enabled": settings.EMAIL_ENABLED,
    }
    return render(request, "site/account.html", context)


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    user, now = signed_in(request), timezone.now()
    DOWNLOADS.hit(user.pk, now)
    return long_download(personal_data.as_json(user, now), f"my-data-{now:%Y-%m-%d}.json")
