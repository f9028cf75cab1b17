"""Every URL, with every method, as every kind of person."""

import json
import re
from contextlib import contextmanager
from itertools import cycle
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver, resolve

from tests.promises.addresses import ADDRESSES, API, COMMUNITY, LINKS, MEMBERS, NO, Public, Readers
from tests.promises.conftest import rolled_back
from tests.promises.world import ROLES

OTHER_METHODS = ("HEAD", "OPTIONS", "PUT", "PATCH", "DELETE")
WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
BOOKKEEPING = {"django_session", "communities_tally", "web_sentform", "web_lock", "ops_heartbeat"}
MARKS_AS_READ = {"/account/notices/": {"communities_notice"}, "/b/{battle}": {"battles_bookmark"}}


def patterns(resolver):
    for each in resolver.url_patterns:
        yield from patterns(each) if isinstance(each, URLResolver) else [each]


@contextmanager
def tables_written():
    """Those with a write that would have been committed."""
    written, savepoints = [], {}

    def watch(execute, sql, *args):
        if sql.startswith("SAVEPOINT"):
            savepoints[sql.split()[-1]] = len(written)
        elif sql.startswith("ROLLBACK TO"):
            del written[savepoints[sql.split()[-1]] :]
        elif found := WRITE.match(sql):
            written.append(found[1])
        return execute(sql, *args)

    with rolled_back(), connection.execute_wrapper(watch):
        yield written


def send(world, role, method, address):
    """With a body good enough to reach the checks that come after a form's own."""
    path, head = address.path.format(**world.parts), world.parts["head"]
    if address in API:
        move = {"fighter": "InsideVex", "action": "forfeit"}
        move |= {"based_on": head, "key": "k" * 16} if path.endswith("/act/") else {}
        bodies = {
            "rolls": {"expression": "1d6"},
            "advance": move | {"based_on": head},
            "npc-play": {"npc_play": "by_hand"},
            "tactics": {"fighter": "Ogre"},
            **{key: {"fighter": "InsideVex"} for key in ("orders", "take-back")},
            **{key: {"based_on": head} for key in ("round", "carry-on")},
        }
        body = bodies.get(path.split("/")[-2], move)
        return world.ask(role, method, path, json.dumps(body), "application/json")
    form = {"based_on": head, "form_key": "k" * 16, "why": "A slip", "expression": "1d6", "approve": ""}
    return world.ask(role, method, path, urlencode(form))


def verdict(response):
    if response.status_code == 405:
        return "no such method"
    if response.status_code in (401, 403, 404) or "/sign-in/?next=" in response.get("Location", ""):
        return "refused"
    return "let in" if response.status_code < 500 else "failed"


def expected(audience, role, private):
    if audience is NO:
        return "no such method"
    if private and isinstance(audience, Public):
        return "refused"
    admitted = audience & MEMBERS if private and isinstance(audience, Readers) else audience
    return "let in" if role in admitted else "refused"


def faults(world, role, method, address, private):
    with tables_written() as written:
        response = send(world, role, method, address)
    got, wanted = (
        verdict(response),
        expected(address.post if method == "POST" else address.get, role, private),
    )
    harmless = response.status_code == 405 or (response.has_header("Allow") and not response.getvalue())
    if got != wanted and not (method in OTHER_METHODS and harmless):
        yield f"{got} ({response.status_code}), not {wanted}"
    changed = set(written) - BOOKKEEPING - MARKS_AS_READ.get(address.path, set())
    if changed and (method != "POST" or got != "let in"):
        yield f"changed {sorted(changed)}"
    if private and address in COMMUNITY and role not in {*MEMBERS, "banned"} and response.status_code == 403:
        yield "admits that it exists"


def test_every_url_has_an_expectation(world):
    found = list(patterns(get_resolver()))
    walked = [resolve(urlsplit(each.path.format(**world.parts)).path).tried[-1][-1] for each in ADDRESSES]
    assert [each for each in found if each not in walked] == []
    assert len(found) == 254


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_each_address_lets_in_whom_it_should_and_only_a_welcome_post_changes_anything(world, private):
    if private:
        world.make_private()
    # These share GET's checks, so the roles take turns at them.
    turns = cycle(ROLES)
    requests = [(role, method) for method in ("GET", "POST") for role in ROLES]
    found = [
        f"{method} {address.path} as {role}: {fault}"
        for address in (LINKS + COMMUNITY + API if private else ADDRESSES)
        for role, method in [*requests, *((next(turns), method) for method in OTHER_METHODS)]
        for fault in faults(world, role, method, address, private)
    ]
    assert not found, "\n".join(found)


def test_the_walk_notices_a_write(world):
    with tables_written() as written:
        world.ask("player", "POST", "/c/arena/roll/", "expression=1d6")
    assert "rolls_roll" in written


def test_no_post_is_taken_from_another_site(world):
    """Only the API, which ignores cookies, and a mail program's unsubscribe button need no CSRF token."""
    taken = [
        each.path
        for each in ADDRESSES
        if each not in API
        and world.ask(
            "owner", "POST", each.path.format(**world.parts), headers={"X-CSRFToken": ""}
        ).status_code
        != 403
    ]
    assert taken == ["{unsubscribe}"]
