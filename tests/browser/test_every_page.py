"""Every kind of page, on a phone and in both themes. A new address joins by its row in the access table."""

import pytest

from pbpsite.rules import systems
from tests.battles.room import stage
from tests.browser.conftest import PHONE, faults_of
from tests.characters.cast import use_system
from tests.promises.addresses import ADDRESSES, ANYONE, NOBODY, Address, Readers
from tests.promises.world import World

VARIANTS = [
    Address("/", {"player"}),
    Address("/c/new/", {"owner"}),
    Address("/r/{sealed}", {"gm"}),
    Address("/r/{battle_roll}", ANYONE),
    Address("/q/{request}", {"player"}),
    Address("/s/{sheet}", {"player"}),
    Address("/b/{lobby}", {"rival"}),
    Address("/help/api/", ANYONE),
    Address("/desk/", {"player"}),  # 403
    Address("/nowhere/", ANYONE),
]


def reader_of(address):
    """Whoever sees the most of it. What is open to all is seen signed out."""
    if address.get in (ANYONE, NOBODY) and not isinstance(address.get, Readers):
        return "visitor"
    return next(role for role in ("owner", "gm", "player", "rival", "administrator") if role in address.get)


def every_page(open_page):
    """Opens each in turn."""
    world, phones, opened = World(), {}, 0
    for address in [*(each for each in ADDRESSES if each.get is not None), *VARIANTS]:
        path, role = address.path.format(**world.parts), reader_of(address)
        if role not in phones:
            phones[role] = open_page(world.users.get(role), PHONE)
        page = phones[role]
        if page.request.get(path).body().lstrip().lower().startswith(b"<!doctype html"):
            page.goto(path)
            yield page
            opened += 1
    assert opened >= 80


def pages_of_system(key, open_page, community, gm, player):
    room = stage(use_system(community, key).demo().battles[0], gm, [player])
    sheet = player.characters.first().get_absolute_url()
    page = open_page(player, PHONE)
    for path in (room.url, sheet, f"{sheet}/edit/", "/c/arena/rules/"):
        assert page.goto(path).ok
        yield page


def test_no_page_has_a_fault(open_page):
    assert [fault for page in every_page(open_page) for fault in faults_of(page)] == []


@pytest.mark.parametrize("key", [system.key for system in systems.registered()])
def test_no_systems_room_or_sheet_has_a_fault(key, open_page, community, gm, player):
    pages = pages_of_system(key, open_page, community, gm, player)
    assert [fault for page in pages for fault in faults_of(page)] == []
