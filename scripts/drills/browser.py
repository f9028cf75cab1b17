"""Just enough of a browser to keep cookies and send a page's forms as they stand."""

import secrets
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from html.parser import HTMLParser
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from scripts.drills.servers import PATIENCE


@dataclass
class Form:
    action: str
    values: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    path: str
    status: int
    location: str
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    def form(self, holding: str) -> Form | None:
        """The first form on the page that has a field of that name."""
        reader = _FormReader(self.path)
        reader.feed(self.text)
        return next((form for form in reader.forms if holding in form.values), None)


@dataclass
class Browser:
    cookies: dict[str, str] = field(default_factory=dict)

    def get(self, port: int, path: str) -> Reply:
        return self._ask(port, path, None)

    def send(self, port: int, form: Form, **typed: str) -> Reply:
        return self._ask(port, form.action, form.values | typed)

    def _ask(self, port: int, path: str, values: Mapping[str, str] | None) -> Reply:
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in list(self.cookies.items())),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST" if values else "GET", path, urlencode(values or {}), headers)
            response = connection.getresponse()
            body = response.read()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(header).items()}
        return Reply(path, response.status, response.headers.get("Location", ""), body)


class _FormReader(HTMLParser):
    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path
        self.forms: list[Form] = []
        self._select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name, value = given.get("name", ""), given.get("value", "")
        if tag == "form":
            self.forms.append(Form(given.get("action") or self.path))
        elif tag == "select":
            self._select = name
        elif not self.forms or "disabled" in given:
            return
        elif tag == "option":
            self._choose(self._select, value, chosen="selected" in given)
        elif tag == "input" and given.get("type") == "radio":
            self._choose(name, value, chosen="checked" in given)
        elif tag == "input" and name and (given.get("type") != "checkbox" or "checked" in given):
            self.forms[-1].values[name] = secrets.token_hex(16) if name == "nonce" else value

    def _choose(self, name: str, value: str, *, chosen: bool) -> None:
        if chosen or name not in self.forms[-1].values:
            self.forms[-1].values[name] = value
