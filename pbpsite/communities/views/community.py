"""Creating a community, and its owner's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from pbpsite.accounts.access import signed_in
from pbpsite.communities.access import as_owner
from pbpsite.communities.forms.communities import HouseRulesForm, NewCommunityForm, SettingsForm
from pbpsite.communities.services import communities
from pbpsite.rules import systems
from pbpsite.web.refusals import posted, refusals_on


def new(request: HttpRequest) -> HttpResponse:
    user, key = signed_in(request), request.GET.get("system", "")
    if key not in systems.MODULES:
        return render(request, "communities/choose_system.html", {"systems": systems.registered()})
    system = systems.system(key)
    form, rules = NewCommunityForm(posted(request)), HouseRulesForm(system, posted(request))
    if form.is_valid() and rules.is_valid():
        with refusals_on(form, "slug"):
            community = communities.found(
                user, timezone.now(), system=key, settings=rules.to_store(), **form.values()
            )
            messages.success(request, f"{community} is ready.")
            return redirect(community)
    return render(request, "communities/new.html", {"system": system, "form": form, "rules": rules})


@never_cache
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    system = systems.system(community.system)
    form = SettingsForm(community, posted(request))
    rules = HouseRulesForm(system, posted(request), community.settings)
    if form.is_valid() and rules.is_valid():
        communities.change(community, settings=rules.to_store(), **form.values())
        messages.success(request, "Saved. Battles that have begun keep the rules that they began with.")
        return redirect("communities:settings", slug)
    return render(request, "communities/settings.html", {"system": system, "form": form, "rules": rules})
