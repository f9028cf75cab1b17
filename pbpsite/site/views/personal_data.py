"""Downloading one's own data."""

from datetime import timedelta

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbpsite.communities.access import signed_in
from pbpsite.site import personal_data
from pbpsite.web.downloads import long_download
from pbpsite.web.limits import Limit

DOWNLOADS = Limit("downloads of your data", times=20, per=timedelta(hours=1))


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    user, now = signed_in(request), timezone.now()
    DOWNLOADS.hit(user.pk, now)
    return long_download(personal_data.as_json(user, now), f"my-data-{now:%Y-%m-%d}.json")
