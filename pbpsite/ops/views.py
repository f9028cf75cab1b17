"""The address that a monitor asks."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbpsite.ops.services import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    troubles = "\n".join(health.troubles(timezone.now()))
    return HttpResponse(f"{troubles or 'ok'}\n", content_type="text/plain", status=503 if troubles else 200)
