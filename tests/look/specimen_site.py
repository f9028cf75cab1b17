"""The site plus one page that holds every shared component, for the browser tests."""

from datetime import UTC, datetime

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from pbpsite import urls
from pbpsite.web.forms.declared import DeclaredForm
from tests.look.specimen import FIELDS, FILLED

PAGE = """
{% extends "base.html" %}{% load look crispy_forms_tags %}
{% block head %}{% htmx %}{% endblock %}
{% block content %}
<h1>Specimen</h1>
{% if saved %}<p class="notice success">Saved {{ form.values.targets|join:"," }}</p>{% endif %}
<div class="columns">
  <form id="sheet" method="post" action="/specimen/" class="card">
    {% csrf_token %}{{ form|crispy }}<div class="actions"><button class="primary">Save</button></div>
  </form>
  <div class="stack">
    <div {% include "parts/live.html" with id="summary" form_id="sheet" %} class="card highlight">
      <p>Strength is {{ form.values.strength }}, with {{ form.values.weapons|length }} weapons</p>
    </div>
    <div class="card">
      <span class="dice large">{% die 20 17 %}{% die 20 3 True %}<span class="total">22</span></span>
      <span class="dice">{% die 4 3 %}{% die 6 6 %}{% die 8 5 %}{% die 10 7 %}{% die 12 11 %}{% die 20 20 %}
        {% die 100 100 %}{% die 30 14 %}{% die 1000 999 %}</span>
      <div class="pools">{% pool "HP" 34 50 %}{% pool "HP" 4 50 %}{% pool "Mana" 3 9 "mana" %}</div>
      <div class="cluster tight">{% chip "Poisoned" "bad" "2 turns" %}{% chip "Hasted" "good" %}
        <span class="badge warn">Waiting</span><span class="badge accent">Your turn</span></div>
      <p>{% when moment %}</p>
      {% copy_box texts "markdown" %}
    </div>
  </div>
</div>
{% endblock %}
"""


def specimen(request):
    form = DeclaredForm(FIELDS, request.POST or None, FILLED)
    context = {
        "form": form,
        "saved": form.is_valid(),
        "moment": datetime(2030, 3, 1, 23, 5, tzinfo=UTC),
        "texts": {"bbcode": "[b]Ash[/b] hits", "markdown": "**Ash** hits\n& wins"},
    }
    return HttpResponse(engines["django"].from_string(PAGE).render(context, request))


urlpatterns = [path("specimen/", specimen), *urls.urlpatterns]
