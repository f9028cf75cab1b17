import html
import re
from urllib.parse import urljoin

import pytest
from django.utils.html import strip_tags

from pbpsite.rulesets.models import Draft
from tests.characters.cast import use_system
from tests.look.page import Page

HOME = "/c/arena/rules/draft/"


class Tab:
    """An owner's browser tab without scripts. It sends only what the page has a control for."""

    def __init__(self, client):
        self.client = client

    def open(self, address=""):
        return self._show(self.client.get(address if address[:1] == "/" else HOME + address, follow=True))

    def edit(self, address, kind=""):
        return self.open(f"edit/{address}/" + (kind and f"?kind={kind}"))

    def follow(self, words):
        links = re.findall(r'<a ([^>]*href="([^"]*)"[^>]*)>(.*?)</a>', self.html, re.DOTALL)
        found = [
            href for tag, href, inside in links if f'"{words}"' in tag or _words(inside).startswith(words)
        ]
        assert found, f"no link says {words}"
        return self.open(urljoin(self.address, html.unescape(found[-1])))

    def press(self, words, values=()):
        forms = re.findall(r"<form .*?</form>", self.html, re.DOTALL)
        for form in forms:
            for tag, inside in re.findall(r"(<button[^>]*>)(.*?)</button>", form, re.DOTALL):
                if f'"{words}"' in tag or _words(inside) == words:
                    return self._send(Page(form), Page(tag).all("button")[0], dict(values))
        raise AssertionError(f"no button says {words}: {self.text}")

    def save(self, **values):
        return self.press("Save", values)

    def _send(self, page, button, values):
        assert set(values) <= {attrs.get("name") for _, attrs in page.tags}, self.text
        pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
        address = page.all("form")[0].get("action", self.address)
        sent = page.send({name: [] if value is False else value for name, value in values.items()} | pressed)
        return self._show(self.client.post(address, dict(sent.lists()), follow=True))

    def _show(self, response):
        assert response.status_code == 200
        self.address, self.html = response.wsgi_request.get_full_path(), response.text
        self.text = _words(self.html)
        return self

    def value(self, name):
        return dict(Page(self.html).pairs)[name]

    def error(self, name):
        return _words(re.search(rf'id="id_{name}_error">(.*?)</ul>', self.html, re.DOTALL)[1])


def _words(markup):
    return " ".join(
        html.unescape(strip_tags(re.sub("(</li>|</a>)", r"\1 ", markup).replace("</a> :", "</a>:"))).split()
    )


def draft():
    return Draft.objects.get().read()


@pytest.fixture
def tab(community, owner_client):
    use_system(community, "skirmish")
    return Tab(owner_client)


@pytest.fixture
def other_tab(tab):
    return Tab(tab.client)
