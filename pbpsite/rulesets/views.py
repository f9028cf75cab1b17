"""Creating a community on its rules, reading them, and publishing or replacing them."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbpsite.accounts.access import signed_in
from pbpsite.communities import services as communities
from pbpsite.communities.access import as_owner, as_reader
from pbpsite.communities.forms import HouseRulesForm, NewCommunityForm
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.descriptions.guide import Section
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Number
from pbpsite.rules.inputs.summaries import value_in_words
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets import changes, services, starts
from pbpsite.rulesets.forms import ImportForm, KeepForm, OwnWordsForm, faults_in_words
from pbpsite.rulesets.models import Draft, OwnWords
from pbpsite.web.downloads import download
from pbpsite.web.forms.declared.typed import typed_values
from pbpsite.web.paging import newest_first, number_in
from pbpsite.web.refusals import based_on, posted, refusals_as_messages, refusals_on

FROM_A_FILE, FROM_QUESTIONS = "file", "questions"


def new_community(request: HttpRequest) -> HttpResponse:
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
                community = services.create_community(user, system, timezone.now(), stand_in=asking, **values)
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


@require_safe
def system_list(request: HttpRequest) -> HttpResponse:
    return render(request, "rulesets/systems.html", starts.on_offer())


@require_safe
def system_rules(request: HttpRequest, key: str) -> HttpResponse:
    if (system := starts.named(key)) is None:
        raise Http404
    return render(request, "rulesets/rules.html", _rules(system, {}) | {"key": key})


@require_safe
def starter_file(request: HttpRequest, key: str) -> HttpResponse:
    if key not in library.starter_keys():
        raise Http404
    return download(library.starter_text(key).encode(), f"{key}.toml")


@require_safe
def community_rules(request: HttpRequest, slug: str) -> HttpResponse:
    """A room asks by `hash` for the rules that its battle keeps."""
    reader = as_reader(request, slug)
    community = reader.community
    if community.ruleset_id is None:
        context = _rules(community.system, community.settings, OwnWords.objects.passages_of(community))
        context["may_start_over"] = reader.is_gm and services.may_start_over(community)
        return render(request, "rulesets/rules.html", context)
    editions, digest = community.editions.order_by("-number"), request.GET.get("hash", "")
    edition = (digest.isalnum() and editions.filter(ruleset=digest).first()) or editions.first()
    system = edition.system if edition else community.system
    return render(request, "rulesets/rules.html", _rules(system, {}) | {"edition": edition})


@require_safe
def version_file(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    system = get_object_or_404(as_reader(request, slug).community.editions, number=number).system
    if not isinstance(system, RuleSetSystem):
        raise Http404
    return download(
        files.to_text(system.ruleset).encode(), f"{slugify(system.name) or 'rules'}-{number}.toml"
    )


def _rules(
    system: AnySystem, chosen: dict[str, Any], passages: list[dict[str, str]] | None = None
) -> dict[str, Any]:
    settings = stored.typed(chosen, system.Settings)
    fields, values = fields_of(system.Settings), stored.plain(settings)
    typed, usual = typed_values(fields, values), typed_values(fields, {})
    guide = system.guide(settings)
    own = [
        Section(
            f"words-{number}", each["title"], [line for line in each["text"].splitlines() if line.strip()]
        )
        for number, each in enumerate(passages or (), 1)
    ]
    return {
        "system": system,
        "is_rule_set": isinstance(system, RuleSetSystem),
        "credit": guide.credit,
        "sections": [*own, *guide.sections],
        "settings": [
            {"field": field, "value": _in_words(field, values[name]), "changed": typed[name] != usual[name]}
            for name, field in fields.items()
        ],
    }


def _in_words(field: Field, value: Any) -> str:
    blank = field.blank_word if isinstance(field, Number) else "none"
    return value_in_words(field, value) or blank.capitalize()


PER_PAGE = 30
AFFECTED_SHOWN = 100


@never_cache
def publish(request: HttpRequest, slug: str) -> HttpResponse:
    owner = as_owner(request, slug)
    if owner.community.ruleset_id is None:
        return redirect("rulesets:start", slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            edition = services.publish(owner, timezone.now(), based_on=based_on(request))
            messages.success(request, f"{edition} of your rules is published.")
            return redirect("community" if edition.number == 1 else "rulesets:rules", slug)
        return redirect("rulesets:publish", slug)
    return render(request, "rulesets/publish.html", _preview(owner.community.draft))


def _preview(draft: Draft) -> dict[str, Any]:
    community = draft.community
    edition = community.editions.order_by("number").last()
    context = {"draft": draft, "edition": edition}
    try:
        system = draft.build()
    except Invalid as invalid:
        return context | {"faults": faults_in_words(invalid, files.to_data(draft.read()))}
    if not draft.is_ahead:
        return context | {"unchanged": True}
    affected = services.affected_by(community, system)
    return context | {
        "changes": changes.between(community.system, system) if edition else changes.in_full(system),
        "affected": affected[:AFFECTED_SHOWN],
        "more_affected": len(affected[AFFECTED_SHOWN:]),
    }


@require_safe
def versions(request: HttpRequest, slug: str) -> HttpResponse:
    editions = as_reader(request, slug).community.editions.select_related("author__user")
    return render(
        request, "rulesets/versions.html", {"page": newest_first(request, editions, PER_PAGE, "number")}
    )


@require_safe
@never_cache
def version(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    editions = as_reader(request, slug).community.editions
    edition, earlier = get_object_or_404(editions, number=number), editions.filter(number=number - 1).first()
    context = {"edition": edition, "changes": earlier and changes.between(earlier.system, edition.system)}
    return render(request, "rulesets/version.html", context | {"earlier": earlier})


@require_POST
def go_back(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    edition = get_object_or_404(as_owner(request, slug).community.editions, number=number)
    with refusals_as_messages(request):
        services.redraft(edition, based_on=based_on(request))
        messages.success(request, f"The draft now says what version {number} said.")
    return redirect("rulesets:publish", slug)


@never_cache
def own_words(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    if community.ruleset_id:
        return redirect("rulesets:rules", slug)
    form = OwnWordsForm(posted(request), OwnWords.objects.passages_of(community))
    if form.is_valid():
        services.set_own_words(community, form.values["words"])
        messages.success(request, "Saved.")
        return redirect("rulesets:rules", slug)
    return render(request, "rulesets/own_words.html", {"form": form})
