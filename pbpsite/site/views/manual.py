"""The help pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pbpsite.site import manual


@require_safe
def manual_page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.PAGES:
        raise Http404
    context = {"page": manual.page(name), "name": name, "pages": manual.PAGES}
    return render(request, "guides/page.html", context)
