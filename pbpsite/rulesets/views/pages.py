"""The rules to read or download: a starter's, a built-in rulebook's, or those of one community."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from pbpsite.communities.access import as_reader
from pbpsite.rules.battle import stored
from pbpsite.rules.descriptions.guide import Section
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Number
from pbpsite.rules.inputs.summaries import value_in_words
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets import services, starts
from pbpsite.rulesets.models import OwnWords
from pbpsite.web.downloads import download
from pbpsite.web.forms.declared.typed import typed_values


@require_safe
def systems(request: HttpRequest) -> HttpResponse:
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
    blank = field.blank_word.replace("_", " ") if isinstance(field, Number) else "none"
    return value_in_words(field, value) or blank.capitalize()
