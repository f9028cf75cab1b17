"""Junk in any field, query, address or file is never a server error.

Each form is read from its own page and sent as it was drawn but for a few fields, so that the junk gets past
the token, the ticket and the other fields to the code that uses it. PBP_JUNK_ROUNDS sets how much is sent.
"""

import json
import os
import re
from html import unescape
from html.parser import HTMLParser
from random import Random
from urllib.parse import quote, urlencode, urljoin

import pytest
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from pbpsite.communities.models import Member
from pbpsite.rules import systems
from tests.battles.room import stage
from tests.characters.cast import use_system
from tests.conftest import PASSWORD
from tests.promises.addresses import ADDRESSES, API
from tests.promises.conftest import rolled_back

ROUNDS = int(os.environ.get("PBP_JUNK_ROUNDS", "1"))
NUMBERS = ["0", "-1", "2147483648", "9223372036854775808", "9" * 30, "9" * 5000]
JUNK = [
    *NUMBERS,
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\r\nX: y",
        "²",
        "٣",
        "1e999",
        "nan",
        "1/0",
        "0.5",
        "-0",
        "ß" * 40,
        "ǆİ\u202e🎲",
    ),
    *("x" * 300, "x" * 20_000, "<b>'\"%s{0}\\", "../..", "http://[", "//", "[" * 3000, "1d0", "999d999!"),
    *("0001-01-01", "9999-12-31", "a@b", "null"),
]
BYTES = [b"\xff\xfe", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"\0"]
VALUES = [*JUNK, None, True, -1, 2**70, 1e308, 0.5, [], {}, [[]], [None], {"": {}}, ["x"] * 200, "\ud800"]
QUERIES = ["after", "before", "q", "kind", "text", "member", "character", "copy", "as", "do", "to", "next"]
QUERIES += ["system", "expression", "label", "mine", "finished", "sealed", "retired", "lobby"]
PLAUSIBLE = {"expression": "1d6", "email": "a@mail.example", "link": "the-rival", "number": "1"}


class Forms(HTMLParser):
    """Each form on a page that posts: its address, its values, and the buttons that can send it."""

    def __init__(self, html):
        super().__init__()
        self.found, self.values, self.buttons, self.open = [], {}, [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind, value = attrs.get("name"), attrs.get("type"), attrs.get("value") or ""
        if tag == "form":
            self.values, self.buttons = {}, []
            if attrs.get("method") == "post":
                self.found.append((attrs.get("action") or "", self.values, self.buttons))
        elif tag == "button" and kind != "button":
            self.buttons.append({name: value} if name else {})
        elif tag == "option" and ("selected" in attrs or not self.values[self.open]):
            self.values[self.open] = value
        elif tag in ("input", "select", "textarea") and name not in (None, "csrfmiddlewaretoken"):
            self.open = name
            if kind in ("checkbox", "radio"):
                if "checked" in attrs or name not in self.values:
                    self.values[name] = value or "on"
            elif kind == "password":
                self.values[name] = PASSWORD
            else:
                typed = "Words" if "required" in attrs or name in ("why", "name") else ""
                self.values[name] = value or PLAUSIBLE.get(name) or PLAUSIBLE.get(kind, typed)


@pytest.fixture
def attempt(world):
    """Sends one request, rolls it back and returns its status. Server errors fail the test at its end."""
    failures = {}
    world.client.raise_request_exception = False

    def send(role, method, path, *args):
        with rolled_back():
            response = world.ask(role, method, path, *args)
            response.getvalue()
        if response.status_code >= 500:
            cause = repr(response.exc_info and response.exc_info[1])[:150]
            failures.setdefault((cause, path[:30]), f"{method} {path[:120]} {str(args)[:400]}: {cause}")
        return response.status_code

    yield send
    world.client.raise_request_exception = True
    assert not failures, "\n".join(failures.values())


def welcome(audience):
    """One of those who are let in. A visitor, where they are, gets furthest through signing up."""
    return next(role for role in ("visitor", "player", "gm", "owner", "administrator") if role in audience)


def pages(world):
    for address in ADDRESSES:
        if address.get and address not in API:
            role = welcome(address.post or address.get)
            yield role, address.path.format(**world.parts)
    yield "gm", f"{world.room.url}/join/?character={world.parts['npc']}"
    yield "rival", f"/b/{world.parts['lobby']}"
    yield "player", f"/b/{world.parts['lobby']}"
    yield "player", world.room.url
    yield "gm", "/c/arena/members/"
    yield from battle_pages(world, world.room, "gm", "rival")


def battle_pages(world, room, gm, player):
    """One form for each kind of power, and for each action that is on offer."""
    tools = world.ask(gm, "GET", f"{room.url}/tools/").text
    powers = {kind: query for query, kind in re.findall(r'power/(\?do=(\w+)[^"]*)"', tools)}
    yield from ((gm, f"{room.url}/tools/power/{query}") for query in powers.values())
    page = world.ask(player, "GET", f"{room.url}?{urlencode({'as': room.state.waiting[0]})}").text
    actions = {kind: query for query, kind in re.findall(r'(\?as=[^"]+&amp;do=(\w+)[^"#]*)', page)}
    yield from ((player, room.url + unescape(query)) for query in actions.values())


def forms(world, addresses):
    found = {}
    for role, path in addresses:
        response = world.ask(role, "GET", path)
        if response.get("Content-Type", "").startswith("text/html"):
            for action, values, buttons in Forms(response.text).found:
                target = urljoin(path, action).partition("#")[0]
                found.setdefault((target, *values), (role, target, values, buttons or [{}]))
    return list(found.values())


def spoil(attempt, found, random):
    """Every field in turn, or a few at a time in a long form. Returns how many sound forms got through."""
    accepted = 0
    for role, path, values, buttons in found:
        accepted += any(attempt(role, "POST", path, urlencode(values | each)) == 302 for each in buttons[:3])
        size = 1 + len(values) // 12
        for _ in range(ROUNDS):
            names = random.sample(list(values), len(values))
            for start in range(0, len(names), size):
                junk = {name: random.choice([*JUNK, *BYTES]) for name in names[start : start + size]}
                button = random.choice([*buttons, *buttons, {"preview": "1"}])
                button = dict.fromkeys(button, random.choice(JUNK)) if random.random() < 0.2 else button
                attempt(role, "POST", path, urlencode(values | button | junk))
    return accepted


def test_in_forms(world, attempt):
    found = forms(world, pages(world))
    assert len(found) > 60
    assert spoil(attempt, found, Random(1)) > len(found) / 2


@pytest.mark.parametrize("key", systems.MODULES)
def test_in_each_systems_own_forms(world, attempt, key):
    gm = Member.objects.get(pk=world.members["other_gm"].pk)
    planned = use_system(gm.community, key).demo().battles[0]
    room = stage(planned, gm, [gm])
    paths = [f"/c/elsewhere/{part}/new/" for part in ("catalog", "battles", "characters")]
    paths += [f"/c/new/?system={key}", f"{room.url}/orders/"]
    paths += [f"/s/{room.battle.seats.first().character_id}/edit/"]
    addresses = [*(("other_gm", path) for path in paths), *battle_pages(world, room, "other_gm", "other_gm")]
    found = forms(world, addresses)
    assert spoil(attempt, found, Random(key)) > len(found) / 3


def test_in_queries(world, attempt):
    random = Random(2)
    for address in [each for each in ADDRESSES if each.get] * 2 * ROUNDS:
        role = "player" if "player" in address.get else welcome(address.get)
        path = address.path.format(**world.parts)
        junk = {name: random.choice([*JUNK[:-1], *BYTES]) for name in random.sample(QUERIES, 6)}
        usable = {name: value for name, value in junk.items() if value not in ("\0", "a\0b", b"\0")}
        attempt(role, "GET", f"{path}{'&' if '?' in path else '?'}{urlencode(usable)}")


def test_in_addresses(world, attempt):
    random, tried = Random(3), 0
    for address in ADDRESSES:
        method, audience = ("GET", address.get) if address.get else ("POST", address.post)
        role = "player" if not audience or "player" in audience else welcome(audience)
        path = address.path.format(**world.parts).partition("?")[0]
        for number in re.finditer(r"(?<=/)\d+(?=/)", path):
            for junk in NUMBERS:
                tried += 1
                attempt(role, method, path[: number.start()] + junk + path[number.end() :])
        for part in list(re.finditer(r"[^/]+", path))[1:] * ROUNDS:
            attempt(role, method, path[: part.start()] + quote(random.choice(JUNK)) + path[part.end() :])
    assert tried > 100


def spoilt(value, random):
    """The same JSON, with one value somewhere inside it replaced."""
    if not (value and isinstance(value, dict | list)) or random.random() < 0.1:
        return random.choice(VALUES)
    copy = value.copy()
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoilt(value[key], random)
    return copy


def damaged(content, random):
    if content.startswith((b"{", b"[")) and random.random() < 0.8:
        return json.dumps(spoilt(json.loads(content), random)).encode()
    start = random.randrange(len(content))
    junk = random.choice([*BYTES, b'"', b"\n", b",", *(each.encode() for each in JUNK)])
    return content[:start] + junk + content[start + random.choice([0, 1, 5, len(content)]) :]


@pytest.mark.parametrize(
    ("importer", "sample"),
    [
        ("/c/arena/characters/new/", "/s/{sheet}.json"),
        ("/c/arena/characters/new/", b"Name: Wren\nLevel: 1\nStrength: 2\nWeapons: Sword\nAlterations: a, b"),
        ("/c/arena/catalog/import/", "/c/arena/catalog.json"),
        ("/c/arena/bestiary/import/", b"Name,Level,Strength,Description\nWolf,1,2,Grey\nBat,2,1,Small\n"),
        ("/verify/", "/r/{roll}.json"),
        ("/verify/", "/b/{battle}.json"),
        ("/verify/", "/c/arena/rolls/streams/{stream}.json"),
    ],
)
def test_in_imported_files(world, attempt, importer, sample):
    def upload(content):
        sent = {"file": ContentFile(content, "upload"), "import": "", "overwrite": "on"}
        if isinstance(sample, bytes) and b":" in sample:
            sent = {"pasted": content, "import": ""}
        return attempt("gm", "POST", importer, encode_multipart(BOUNDARY, sent), MULTIPART_CONTENT)

    random = Random(4)
    sound = sample
    if isinstance(sample, str):
        sound = world.ask("gm", "GET", sample.format(**world.parts)).getvalue()
    assert upload(sound) in (200, 302)
    for _ in range(20 * ROUNDS):
        upload(damaged(sound, random))


def test_in_the_apis_bodies(world, attempt):
    random, battle = Random(5), f"/api/v1/battles/{world.room.id}"
    command = {"fighter": "InsideMira", "action": "melee", "args": {"targets": ["Ogre"]}}
    bodies = {
        "/api/v1/rolls/": {"expression": "1d6", "label": "Hide", "key": "k", "character": world.mira.pk},
        f"{battle}/odds/": command,
        f"{battle}/act/": command | {"based_on": world.parts["head"], "key": "k", "nonce": "ab" * 16},
    }
    for path, body in bodies.items():
        sound = json.dumps(body).encode()
        assert attempt("rival", "POST", path, sound, "application/json") in (200, 201)
        for _ in range(40 * ROUNDS):
            attempt("rival", "POST", path, damaged(sound, random), "application/json")
