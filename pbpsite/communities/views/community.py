"""An owner's settings, and closing a community."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pbpsite.communities.access import as_owner
from pbpsite.communities.forms.communities import HouseRulesForm, SettingsForm
from pbpsite.communities.models import Community
from pbpsite.communities.services import communities
from pbpsite.web.refusals import posted, refusals_as_messages

ROLLS_STAY_OPEN = (
    "Rolls that were made in public stay open: a link to one also leads to its roller's earlier ones."
)


@never_cache
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    system = community.system
    form = SettingsForm(community, posted(request))
    rules = HouseRulesForm(system, posted(request), community.settings)
    if form.is_valid() and rules.is_valid():
        was_public = community.public
        communities.change(community, settings=rules.to_store(), **form.values())
        messages.success(request, "Saved. Battles that have begun keep the rules that they began with.")
        if was_public and not community.public:
            messages.warning(request, ROLLS_STAY_OPEN)
        return redirect("communities:settings", slug)
    listed = Community.objects.listed().contains(community)
    context = {"system": system, "form": form, "rules": rules, "listed": listed}
    return render(request, "communities/settings.html", context)


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    with refusals_as_messages(request):
        communities.close(community, timezone.now())
        messages.success(request, f"{community} is closed.")
    return redirect("communities:settings", slug)


@require_POST
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    communities.reopen(community)
    messages.success(request, f"{community} is open. Former members can join it again.")
    return redirect("communities:settings", slug)
