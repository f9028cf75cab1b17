"""Creating a community on its rules, and choosing other rules later."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from pbpsite.accounts.access import signed_in
from pbpsite.communities import services as communities
from pbpsite.communities.access import as_owner
from pbpsite.communities.forms import HouseRulesForm, NewCommunityForm
from pbpsite.communities.models import Member
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets import services, starts
from pbpsite.rulesets.forms import ImportForm, KeepForm
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on

FROM_A_FILE, FROM_QUESTIONS = "file", "questions"


def new(request: HttpRequest) -> HttpResponse:
    user, key = signed_in(request), request.GET.get("system", "")
    if not user.may_found:
        raise PermissionDenied(communities.NOT_ALLOWED)
    asking = key == FROM_QUESTIONS  # until they are answered and published, it plays by the simplest starter
    system = next(iter(starts.starters().values())) if asking else starts.named(key)
    form = NewCommunityForm(posted(request))
    context: dict[str, object] = {"system": system, "key": key, "form": form, "asking": asking}
    if key == FROM_A_FILE:
        context["upload"] = upload = ImportForm(posted(request), request.FILES or None)
        system = upload.cleaned_data["system"] if upload.is_valid() else None
    elif system is None:
        return render(request, "rulesets/choose_system.html", starts.on_offer())
    if system:
        context["rules"] = rules = HouseRulesForm(system, posted(request))
        if form.is_valid() and rules.is_valid():
            with refusals_on(form, "slug"):
                values = form.values() | {"settings": rules.to_store()}
                community = services.found(user, system, timezone.now(), stand_in=asking, **values)
                if asking:
                    return redirect("builder:questions", community.slug)
                messages.success(request, f"{community} is ready.")
                return redirect(community)
    return render(request, "rulesets/new.html", context)


@never_cache
def start(request: HttpRequest, slug: str) -> HttpResponse:
    owner = as_owner(request, slug)
    if system := starts.named(request.POST.get("system", "")):
        with refusals_as_messages(request):
            return _change_to(request, owner, system)
    draft = owner.community.draft if owner.community.ruleset_id else None
    form = KeepForm(initial={"keep": draft and (draft.revision > 0 or not draft.is_first)})
    return render(request, "rulesets/start.html", starts.on_offer() | _standing(owner) | {"form": form})


@never_cache
def import_file(request: HttpRequest, slug: str) -> HttpResponse:
    owner, form = as_owner(request, slug), ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return _change_to(request, owner, form.cleaned_data["system"])
    return render(request, "rulesets/import.html", {"form": form} | _standing(owner))


def _standing(owner: Member) -> dict[str, object]:
    community = owner.community
    return {
        "draft": community.draft if community.ruleset_id else None,
        "may_start_over": services.may_start_over(community),
    }


def _change_to(request: HttpRequest, owner: Member, system: AnySystem) -> HttpResponse:
    community = owner.community
    if not (community.ruleset_id and isinstance(system, RuleSetSystem)):
        services.start_over(owner, system, timezone.now())
        messages.success(request, f"{community} now plays by {system.name}.")
        return redirect("rulesets:rules", community.slug)
    new, keeping = system.ruleset, "keep" in request.POST
    services.edit_draft(
        community,
        lambda own: starts.with_own_parts(new, own) if keeping else new,
        based_on=number_in(request.POST.get("based_on", "")),
    )
    messages.success(request, f"{system.name} is now the draft. Players see nothing until you publish it.")
    return redirect("rulesets:publish", community.slug)
