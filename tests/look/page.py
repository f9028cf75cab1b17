"""A drawn form, read as a browser reads it."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_form
from django.http import QueryDict


class Page(HTMLParser):
    """A drawn form, and what a browser would send from it untouched."""

    def __init__(self, form):
        super().__init__()
        self.html = form if isinstance(form, str) else as_crispy_form(form)
        self.tags, self.pairs, self.open = [], [], None
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        if tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.pairs.append([attrs["name"], attrs.get("value", "on" if "checked" in attrs else "")])
        elif tag in ("select", "textarea"):
            self.pairs.append([attrs["name"], None])
            self.open = tag
        elif tag == "option" and (self.pairs[-1][1] is None or "selected" in attrs):
            self.pairs[-1][1] = attrs["value"]

    def handle_data(self, data):
        if self.open == "textarea":
            self.pairs[-1][1], self.open = data.removeprefix("\n"), None

    def send(self, changes=()):
        changes = dict(changes)
        kept = [(name, value) for name, value in self.pairs if name not in changes]
        return QueryDict(urlencode(kept + list(changes.items()), doseq=True))

    def all(self, tag):
        return [attrs for name, attrs in self.tags if name == tag]
