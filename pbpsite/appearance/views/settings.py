"""The owner's page for a community's look."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from pbpsite.appearance import services
from pbpsite.appearance.forms import AppearanceForm
from pbpsite.communities.access import as_owner
from pbpsite.web.refusals import posted, refusals_on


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
