"""Each system's rules, as they stand or as one community has set them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pbpsite.communities.access import as_reader
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Number
from pbpsite.rules.inputs.summaries import value_in_words
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems import MODULES, registered, system
from pbpsite.web.forms.declared.typed import typed_values


@require_safe
def systems(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/systems.html", {"systems": registered()})


@require_safe
def system_rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in MODULES:
        raise Http404
    return render(request, "guides/rules.html", _rules(system(key), {}))


@require_safe
def community_rules(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_reader(request, slug).community
    return render(request, "guides/rules.html", _rules(community.system, community.settings))


def _rules(rules: AnySystem, chosen: dict[str, Any]) -> dict[str, Any]:
    settings = stored.typed(chosen, rules.Settings)
    fields, values = fields_of(rules.Settings), stored.plain(settings)
    typed, usual = typed_values(fields, values), typed_values(fields, {})
    return {
        "system": rules,
        "guide": rules.guide(settings),
        "settings": [
            {"field": field, "value": _in_words(field, values[name]), "changed": typed[name] != usual[name]}
            for name, field in fields.items()
        ],
    }


def _in_words(field: Field, value: Any) -> str:
    blank = field.blank_word.replace("_", " ") if isinstance(field, Number) else "none"
    return value_in_words(field, value) or blank.capitalize()
