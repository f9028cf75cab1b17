"""Serving pictures and themes, and the owner's page for a community's look."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from pbpsite.appearance import services, themes
from pbpsite.appearance.forms import AppearanceForm
from pbpsite.appearance.models import Picture
from pbpsite.communities.access import as_owner, as_reader
from pbpsite.web.refusals import posted, refusals_on


@require_safe
def picture(request: HttpRequest, picture_id: str, size: str) -> HttpResponse:
    wanted = Picture.objects.select_related("community").only(
        size, "withheld", "community__public", "community__withheld"
    )
    found = get_object_or_404(wanted, pk=picture_id)
    if not found.community.public:
        as_reader(request, found.community)
    if found.withheld:
        response = redirect(static("img/withheld.svg"))
        response["Cache-Control"] = "no-store"
        return response
    # A browser asks each time, so that withholding it or going private holds at once.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{found.pk}"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(bytes(getattr(found, size)), "image/webp", headers=headers)


@require_safe
@cache_control(public=True, max_age=7 * 24 * 3600)
def theme(request: HttpRequest, accent: str, backdrop: str, headings: str) -> HttpResponse:
    """Its address holds all that it depends on, and nothing about any community."""
    chosen = themes.Theme(f"#{accent}", f"#{backdrop}", headings)
    context = {
        "light": themes.palette(chosen),
        "dark": themes.palette(chosen, dark=True),
        "headings": headings,
    }
    return HttpResponse(render_to_string("appearance/theme.css", context), "text/css")


@never_cache
def appearance(request: HttpRequest, slug: str) -> HttpResponse:
    owner = as_owner(request, slug)
    form = AppearanceForm(owner.community, posted(request), request.FILES or None)
    if request.FILES:
        services.count_upload(owner, timezone.now())
    if form.is_valid():
        with refusals_on(form):
            services.restyle(owner.community, **form.values())
            messages.success(request, "Saved. This is how it looks now.")
            return redirect("appearance:settings", slug)
    return render(request, "appearance/settings.html", {"form": form})
